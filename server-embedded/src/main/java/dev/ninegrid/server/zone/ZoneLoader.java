package dev.ninegrid.server.zone;

import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.ZoneInUseException;
import dev.ninegrid.server.store.DamagedRowException;
import dev.ninegrid.server.store.ZoneAddress;
import dev.ninegrid.server.store.ZoneClaim;
import dev.ninegrid.world.Frames;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims a zone's saved state, starts the zone, and lays that state over what its rules have set up. */
final class ZoneLoader {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneLoader.class);
    private static final int TICKS_BETWEEN_TRIES = Frames.PER_SECOND;
    private static final int TICKS_UNTIL_OVERDUE = 7 * Frames.PER_SECOND;

    private final Scene scene;
    private final Keeper keeper;
    private final Executor inbox;
    private final Runnable onLoaded;

    private boolean claiming;
    private boolean inUseElsewhere;
    private boolean damageIsLogged;
    private int ticks;
    private volatile boolean overdue;

    ZoneLoader(Scene scene, Keeper keeper, Executor inbox, Runnable onLoaded) {
        this.scene = scene;
        this.keeper = keeper;
        this.inbox = inbox;
        this.onLoaded = onLoaded;
    }

    void begin() {
        if (!scene.edition().hasGame()) {
            start(null);
            return;
        }
        String key = scene.instanceKey().orElse("");
        claiming = true;
        var unused = keeper.claim(new ZoneAddress(
                        scene.edition().data().id(),
                        scene.map(),
                        key,
                        key.isEmpty() ? scene.instance() : 1,
                        scene.edition().formerNamesOf(scene.terrain())))
                .whenCompleteAsync((claim, failure) -> inbox.execute(() -> claimed(claim, failure)), Runnable::run);
    }

    /** Call in each tick until it has loaded. */
    void tick() {
        overdue = ++ticks >= TICKS_UNTIL_OVERDUE;
        if (!claiming && ticks % TICKS_BETWEEN_TRIES == 0) {
            begin();
        }
    }

    /** Whether it is a private instance that another server runs. It then stays empty, and turns everyone back. */
    boolean isInUseElsewhere() {
        return inUseElsewhere;
    }

    /** Whether it has waited long for its saved state. Any thread may ask. */
    boolean isOverdue() {
        return overdue;
    }

    private void claimed(@Nullable ZoneClaim claim, @Nullable Throwable failure) {
        claiming = false;
        if (claim != null) {
            start(claim);
        } else if (failure instanceof ZoneInUseException) {
            inUseElsewhere = true;
            overdue = false;
            onLoaded.run();
        } else if (failure instanceof DamagedRowException && !damageIsLogged) {
            damageIsLogged = true;
            LOG.error("{}", failure.getMessage());
        }
    }

    private void start(@Nullable ZoneClaim claim) {
        Map<String, String> saved = claim == null ? null : claim.data();
        scene.calendar.synchronize();
        if (claim != null) {
            scene.saver.begin(claim);
            scene.mapUnits.load(
                    SavedData.of(Objects.requireNonNullElse(saved, Map.of())).get(SavedData.SPAWN_POINTS));
            scene.cast.lastId = Math.max(
                    claim.lastUnitId(), Math.max(scene.saver.startingUnits.lastUnitId(), scene.mapUnits.lastUnitId()));
            claim.units().forEach(scene.storedUnits::add);
        }
        if (saved != null) {
            scene.migration.restore(scene, SavedData.of(saved).get(SavedData.ATTRIBUTES));
        }
        scene.referee.post(new Events.ZoneStarted(scene, saved != null));
        scene.referee.deliver();
        scene.populate(takeOutRepeatedUnits());
        if (saved != null) {
            scene.migration.restore(scene, SavedData.of(saved).get(SavedData.ATTRIBUTES));
            scene.referee.post(new Events.ZoneRestored(scene));
        }
        scene.referee.deliver();
        if (claim != null) {
            claim.returned()
                    .forEach(message -> Keeper.Envelope.of(
                                    message, scene.edition().data().id())
                            .ifPresent(scene.returns::add));
        }
        scene.markUnsaved();
        overdue = false;
        onLoaded.run();
    }

    /**
     * Takes out the saved units that {@code ZoneStarted} has also spawned at an earlier start, and returns them by the ids that they
     * got then. Any others are new to the game, and stay.
     */
    private Map<Integer, Actor> takeOutRepeatedUnits() {
        StartingUnits starting = scene.saver.startingUnits;
        scene.edition().data().renamed().kinds().forEach(starting::rename);
        var repeated = new HashMap<Integer, Actor>();
        starting.match(scene.cast.all()).forEach((actor, id) -> {
            if (actor.isSaved) {
                repeated.put(id, actor);
                scene.cast.remove(actor);
            }
        });
        return repeated;
    }
}
