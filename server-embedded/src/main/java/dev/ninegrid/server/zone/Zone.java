package dev.ninegrid.server.zone;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.Route;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.Saver;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running map. It has no clock: its owner calls {@link #runFrame} on time, and passes messages in between. */
public final class Zone {
    private static final Logger LOG = LoggerFactory.getLogger(Zone.class);

    private final Executor searchers;
    private final Executor inbox;
    private final Population population = new Population();
    private final Residents residents;
    private Terrain terrain;
    private long frame;

    /**
     * What a zone is given to work with.
     *
     * @param searchers runs path searches, so that none holds up a frame
     * @param grace how long a unit stands after its player's link has dropped
     */
    public record Parts(RandomGenerator random, Executor searchers, Saver saver, Duration grace) {}

    /** @param inbox runs a task on the zone's own thread, between frames */
    public Zone(Terrain terrain, Parts parts, Executor inbox) {
        this.terrain = terrain;
        this.inbox = inbox;
        searchers = parts.searchers();
        residents = new Residents(population, () -> this.terrain, parts, inbox);
    }

    public void receive(ZoneMessage message) {
        Resident player = residents.at(message.seat());
        if (message instanceof ZoneMessage.Join join) {
            residents.join(join);
        } else if (message instanceof ZoneMessage.Away) {
            residents.goAway(message.seat(), frame);
        } else if (message instanceof ZoneMessage.Leave) {
            residents.leave(message.seat());
        } else if (player != null) {
            pass(message, player);
        }
    }

    private void pass(ZoneMessage message, Resident player) {
        if (message instanceof ZoneMessage.Inputs inputs) {
            inputs.inputs().forEach(input -> player.walker().accept(input, frame + 1));
            searchIfDue(player);
        } else if (message instanceof ZoneMessage.Knock knock) {
            player.walker().knock(knock.knockback());
        } else if (message instanceof ZoneMessage.Sync sync) {
            player.viewer().sync(sync.sync());
        } else if (message instanceof ZoneMessage.Refresh) {
            player.viewer().refreshSoon();
        } else if (message instanceof ZoneMessage.Debug debug) {
            player.viewer().debug(debug.checksumEveryFrame(), debug.traceSearches());
        }
    }

    /** Applies commands, steps, reassigns cells, and sends each gate the result. */
    public void runFrame() {
        frame++;
        residents.markWhoIsAway(frame);
        for (Resident player : residents.all()) {
            player.viewer().hear(player.walker().act(frame, unitOf(player), terrain.mesh(), population::issue));
        }
        population.step(terrain.grid());
        residents.spawnArrivals();

        var replication = new Replication(frame, terrain.map(), population);
        for (Resident player : residents.all()) {
            if (!player.isAway()) {
                replication.include(player.seat(), player.viewer(), player.walker());
            }
        }
        replication.deliver();
        population.endFrame();
        residents.all().forEach(this::searchIfDue);
        residents.saveIfDue(frame);
    }

    /** After the last frame: leaves every player's state with the saver. */
    public void stop() {
        residents.keepAll();
    }

    /** Everyone stays where they are, or moves to the nearest open ground if that is now a wall. */
    public void changeTerrain(Terrain changed) {
        terrain = changed;
        population.resettle(changed.grid(), changed::nearestWalkable);
        for (Resident player : residents.all()) {
            player.walker().mapChanged();
            player.viewer().refreshNow();
        }
    }

    public List<Unit> unitsIn(Cell cell) {
        return population.unitsIn(cell);
    }

    public long frame() {
        return frame;
    }

    private void searchIfDue(Resident player) {
        Walker walker = player.walker();
        Input walk = walker.beginSearch(frame + 1);
        if (walk == null || !(walk.intent() instanceof Intent.WalkTo target)) {
            return;
        }
        Terrain searched = terrain;
        Position from = unitOf(player).position();
        boolean traced = player.viewer().wantsTraces();
        searchers.execute(() -> {
            Walker.Found found = search(searched, walk, from, target.goal(), traced);
            inbox.execute(() -> {
                if (player.equals(residents.at(player.seat())) && walker.equals(player.walker())) {
                    boolean stale =
                            searched != terrain || !unitOf(player).position().equals(from);
                    walker.searched(found, stale);
                    searchIfDue(player);
                }
            });
        });
    }

    private static Walker.Found search(Terrain terrain, Input walk, Position from, Position goal, boolean traced) {
        try {
            if (!traced) {
                return new Walker.Found(walk, terrain.findPath(from, goal), null);
            }
            SearchTrace trace = terrain.tracePath(from, goal);
            return new Walker.Found(walk, new Route(trace.corners(), trace.partial()), trace);
        } catch (RuntimeException e) {
            LOG.error("The path search from {} to {} failed, so the unit stops", from, goal, e);
            return new Walker.Found(walk, new Route(List.of(), true), null);
        }
    }

    private Unit unitOf(Resident player) {
        return population.unit(player.unitId());
    }
}
