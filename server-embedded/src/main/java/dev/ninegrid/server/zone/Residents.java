package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.SavedPlayer;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The zone's players, from claiming their saved state to saving it for the last time. Each has one unit at most. */
final class Residents {
    private static final int LOOKS = 120;
    private static final int FRAMES_BETWEEN_SAVES = 2 * Frames.PER_SECOND;

    private final Population population;
    private final Supplier<Terrain> terrain;
    private final Zone.Parts parts;
    private final Executor inbox;

    // In order of joining, so that the same history always gives the same bytes.
    private final Map<String, Resident> byKey = new LinkedHashMap<>();
    private final Map<Seat, Resident> bySeat = new HashMap<>();
    private final Map<String, Arrival> arriving = new LinkedHashMap<>();
    private int lastUnitId;

    private static final class Arrival {
        ZoneMessage.Join join;
        boolean ready;

        @Nullable
        Claim claim;

        Arrival(ZoneMessage.Join join) {
            this.join = join;
        }
    }

    Residents(Population population, Supplier<Terrain> terrain, Zone.Parts parts, Executor inbox) {
        this.population = population;
        this.terrain = terrain;
        this.parts = parts;
        this.inbox = inbox;
    }

    Collection<Resident> all() {
        return byKey.values();
    }

    @Nullable
    Resident at(Seat seat) {
        return bySeat.get(seat);
    }

    void join(ZoneMessage.Join join) {
        String key = join.identity().key();
        Resident resident = byKey.get(key);
        Arrival earlier = arriving.get(key);
        if (resident != null) {
            bySeat.remove(resident.seat());
            resident.handOverTo(join);
            bySeat.put(join.seat(), resident);
        } else if (earlier != null) {
            earlier.join = join;
        } else {
            var arrival = new Arrival(join);
            arriving.put(key, arrival);
            arrival.ready = !join.identity().hasAccount();
            if (!arrival.ready) {
                var unused = parts.saver()
                        .claim(join.identity().account())
                        .whenCompleteAsync((claim, failure) -> claimed(key, arrival, claim), inbox);
            }
        }
    }

    /** @param claim null if the database failed */
    @SuppressWarnings("NullableOptional")
    private void claimed(String key, Arrival arrival, @Nullable Optional<Claim> claim) {
        if (!arrival.equals(arriving.get(key))) {
            return;
        }
        Seat seat = arrival.join.seat();
        arrival.claim = claim == null ? null : claim.orElse(null);
        arrival.ready = arrival.claim != null || arrival.join.identity().owner();
        if (!arrival.ready) {
            arriving.remove(key);
            seat.gate()
                    .release(
                            seat.number(),
                            claim == null ? Code.UNAVAILABLE : Code.KICKED,
                            claim == null
                                    ? "The server cannot load your character just now. Try again in a while."
                                    : "Your account has been deleted. Ask the server's host why.");
        } else if (arrival.claim == null) {
            seat.gate()
                    .warn(
                            seat.number(),
                            "Your character could not be loaded, so this visit will not be saved. The log says why.");
        }
    }

    void goAway(Seat seat, long frame) {
        Resident resident = bySeat.get(seat);
        if (resident == null) {
            leave(seat);
            seat.gate().release(seat.number(), Code.SILENT, "");
        } else {
            resident.goAwayUntil(frame + parts.grace().dividedBy(Frames.PERIOD));
        }
    }

    void leave(Seat seat) {
        Resident resident = bySeat.get(seat);
        if (resident == null) {
            arriving.values().removeIf(arrival -> arrival.join.seat().equals(seat));
        } else {
            save(resident);
            parts.saver().flushSoon();
            remove(resident);
        }
    }

    private void remove(Resident resident) {
        byKey.remove(resident.identity().key());
        bySeat.remove(resident.seat());
        population.remove(resident.unitId());
    }

    /** Call before the step. */
    void markWhoIsAway(long frame) {
        for (Resident resident : List.copyOf(all())) {
            if (resident.isOverdue(frame)) {
                leave(resident.seat());
                resident.seat().gate().release(resident.seat().number(), Code.SILENT, "");
            } else if (resident.isAway() != population.unit(resident.unitId()).away()) {
                population.issue(new Command.Away(resident.unitId(), resident.isAway()));
            }
        }
    }

    /** Call after the step. */
    void spawnArrivals() {
        arriving.values().stream().filter(arrival -> arrival.ready).forEach(this::spawn);
        arriving.values().removeIf(arrival -> arrival.ready);
    }

    private void spawn(Arrival arrival) {
        Terrain ground = terrain.get();
        Optional<SavedPlayer> here = Optional.ofNullable(arrival.claim)
                .map(Claim::saved)
                .filter(saved -> saved.map().equals(mapName()));
        Position position = here.map(saved -> ground.nearestWalkable(saved.position()))
                .orElseGet(() -> ground.spawnPoint(parts.random()));
        int facing = here.map(saved -> Facing.normal(saved.facing())).orElse(Facing.SOUTH);
        String name = arrival.join.identity().name();
        // By name, so that a player looks the same on each visit.
        int look = Math.floorMod(name.hashCode(), LOOKS);
        var resident = new Resident(++lastUnitId, arrival.join, arrival.claim);
        population.add(new Unit(
                resident.unitId(),
                name,
                look,
                position,
                facing,
                null,
                ground.grid().cellAt(position)));
        byKey.put(resident.identity().key(), resident);
        bySeat.put(resident.seat(), resident);
    }

    void saveIfDue(long frame) {
        if (frame % FRAMES_BETWEEN_SAVES == 0) {
            keepAll();
            parts.saver().flushSoon();
        }
    }

    /** Hands the saver whatever has changed. */
    void keepAll() {
        all().forEach(this::save);
    }

    private void save(Resident resident) {
        resident.takeSave(mapName(), population.unit(resident.unitId()))
                .ifPresent(save -> parts.saver().keep(save, () -> inbox.execute(() -> superseded(resident))));
    }

    /** Another server has claimed the player, so this copy must not last. A local game may run twice, unsaved. */
    private void superseded(Resident resident) {
        Seat seat = resident.seat();
        if (!resident.equals(bySeat.get(seat)) || !resident.stopSaving()) {
            return;
        }
        if (resident.identity().owner()) {
            seat.gate()
                    .warn(seat.number(), "Another Ninegrid has opened this character, so only that one saves it now.");
        } else {
            remove(resident);
            seat.gate()
                    .release(
                            seat.number(),
                            Code.TAKEN_OVER,
                            "Your account has logged in on another server of this world, or has been deleted.");
        }
    }

    private String mapName() {
        return terrain.get().map().info().getName();
    }
}
