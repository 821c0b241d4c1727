package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Roll;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The zone's players, from their arrival to saving them for the last time. Each has one unit. */
final class Residents {
    private static final int FRAMES_BETWEEN_SAVES = 2 * Frames.PER_SECOND;

    private final Scene scene;
    private final int zoneId;
    private final Outside outside;
    private final Zone.Parts parts;
    private final Executor inbox;
    private final Roll<String, Resident> byKey = new Roll<>();
    private final Map<Seat, Resident> bySeat = new HashMap<>();
    /** Those whose link has dropped or come back since the last frame. */
    private final Set<Resident> relinked = new LinkedHashSet<>();

    Residents(Scene scene, Zone.Site site, Zone.Parts parts, Executor inbox) {
        this.scene = scene;
        this.parts = parts;
        this.inbox = inbox;
        zoneId = site.id();
        outside = site.outside();
    }

    List<Resident> all() {
        return byKey.all();
    }

    @Nullable
    Resident at(Seat seat) {
        return bySeat.get(seat);
    }

    Optional<Resident> of(Identity player) {
        return Optional.ofNullable(byKey.get(player.key()));
    }

    void admit(ZoneMessage.Join join, Traveller traveller) {
        Terrain ground = scene.terrain();
        Position wanted = traveller.position();
        Avatar avatar = scene.cast.add(
                body -> new Avatar(scene, body, new Walker(traveller.stamina(), join.lastInput())),
                Unit.PLAYER,
                join.identity().name(),
                wanted == null ? ground.spawnPoint(scene.random()) : ground.nearestWalkable(wanted),
                traveller.facing());
        avatar.unpack(traveller.baggage());
        add(new Resident(avatar, join, traveller.claim()));
        scene.referee.post(new Events.PlayerJoined(avatar, traveller.from()));
    }

    void add(Resident resident) {
        byKey.put(resident.identity().key(), resident);
        seat(resident);
    }

    /** They live on in another copy of the zone, so nobody is told. */
    void forgetAll() {
        all().forEach(resident -> byKey.remove(resident.identity().key()));
        bySeat.clear();
    }

    void handOver(ZoneMessage.Join join) {
        of(join.identity()).ifPresent(resident -> {
            bySeat.remove(resident.seat());
            resident.handOverTo(join);
            relinked.add(resident);
            seat(resident);
        });
    }

    private void seat(Resident resident) {
        bySeat.put(resident.seat(), resident);
        resident.seat().attach(zoneId);
    }

    void goAway(Resident resident) {
        relinked.add(resident);
        resident.goAwayUntil(scene.frame() + parts.grace().dividedBy(Frames.PERIOD));
    }

    void leave(Resident resident, Code code, String reason) {
        scene.referee.fire(new Events.PlayerLeft(resident.avatar(), Optional.empty()));
        saveWithPartners(lastSaveOf(resident));
        parts.keeper().flushSoon();
        remove(resident);
        outside.gone(resident.identity(), resident.seat(), code, reason);
    }

    /** Logging out during the fade does not undo the move. */
    private Stream<Keeper.Kept> lastSaveOf(Resident resident) {
        Avatar.Departure departure = resident.avatar().departure();
        Position arrival = departure == null ? null : arrivalOf(departure);
        return departure == null || arrival == null ? saveOf(resident) : saveOf(resident, departure.map(), arrival);
    }

    /** Null if the map has been taken out of the game since. */
    private @Nullable Position arrivalOf(Avatar.Departure departure) {
        return departure.position() != null
                ? departure.position()
                : scene.edition()
                        .terrain(departure.map())
                        .map(there -> there.spawnPoint(scene.random()))
                        .orElse(null);
    }

    private void depart(Resident resident, Avatar.Departure planned) {
        Avatar avatar = resident.avatar();
        scene.referee.fire(new Events.PlayerLeft(avatar, Optional.of(planned.map())));
        Avatar.Departure departure = Objects.requireNonNullElse(avatar.departure(), planned);
        Position arrival = arrivalOf(departure);
        saveWithPartners(saveOf(
                resident, departure.map(), arrival == null ? avatar.unit().position() : arrival));
        var traveller = new Traveller(
                departure.map(),
                arrival,
                avatar.unit().facing(),
                avatar.walker().stamina(),
                Optional.of(scene.map()),
                avatar.pack(),
                resident.takeClaim());
        resident.sendMail();
        remove(resident);
        outside.travel(resident.identity(), traveller);
    }

    private void remove(Resident resident) {
        byKey.remove(resident.identity().key());
        relinked.remove(resident);
        bySeat.remove(resident.seat());
        resident.seat().detach();
        scene.cast.remove(resident.avatar());
    }

    /** Call before the step. */
    void markWhoIsAway() {
        for (Resident resident : relinked) {
            if (resident.isAway() != resident.avatar().unit().away()) {
                scene.population.issue(new Command.Away(resident.avatar().id(), resident.isAway()));
            }
        }
        relinked.clear();
    }

    void afterFrame() {
        long frame = scene.frame();
        for (Resident resident : all()) {
            Avatar.Departure departure = resident.avatar().departure();
            if (resident.isOverdue(frame + 1)) {
                leave(resident, Code.SILENT, "");
            } else if (departure != null && departure.frame() <= frame) {
                depart(resident, departure);
            }
        }
        if (frame % FRAMES_BETWEEN_SAVES == 0) {
            saveAll();
        }
    }

    void closeDown() {
        all().forEach(resident -> scene.referee.fire(new Events.PlayerLeft(resident.avatar(), Optional.empty())));
        parts.keeper().keep(all().stream().flatMap(this::lastSaveOf).toList());
    }

    void saveAll() {
        parts.keeper().keep(all().stream().flatMap(this::saveOf).toList());
        parts.keeper().flushSoon();
    }

    /** Whoever has given the leaver something must not be found to have it still, after a crash. */
    private void saveWithPartners(Stream<Keeper.Kept> leaver) {
        Stream<Keeper.Kept> partners =
                all().stream().filter(other -> other.avatar().hasDealt).flatMap(this::saveOf);
        parts.keeper().keep(Stream.concat(leaver, partners).toList());
    }

    private Stream<Keeper.Kept> saveOf(Resident resident) {
        return saveOf(resident, scene.map(), resident.avatar().unit().position());
    }

    private Stream<Keeper.Kept> saveOf(Resident resident, String map, Position position) {
        boolean hasDealt = resident.avatar().hasDealt;
        resident.avatar().hasDealt = false;
        return resident.takeSave(map, position).stream()
                .map(save -> new Keeper.Kept(save, hasDealt, () -> inbox.execute(() -> superseded(resident))));
    }

    /** Another server has claimed the player, so this copy must not last. A local game may run twice, unsaved. */
    private void superseded(Resident resident) {
        Seat seat = resident.seat();
        if (!resident.equals(bySeat.get(seat)) || resident.takeClaim() == null) {
            return;
        }
        if (resident.identity().owner()) {
            resident.avatar()
                    .showCard(
                            "This window no longer saves",
                            "Another Ninegrid has opened this character. To save here again, leave and press Play.");
        } else {
            leave(
                    resident,
                    Code.TAKEN_OVER,
                    "Your account has logged in on another server of this world, or has been deleted.");
        }
    }
}
