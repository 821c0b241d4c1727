package dev.ninegrid.server.zone;

import dev.ninegrid.game.GameData;
import dev.ninegrid.move.Drive;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.ZoneInUseException;
import dev.ninegrid.server.store.DamagedRowException;
import dev.ninegrid.server.store.SavedUnit;
import dev.ninegrid.server.store.ZoneAddress;
import dev.ninegrid.server.store.ZoneClaim;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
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

    /** Saved units whose kinds the game does not save now. Their rows stay, and a reload may bring them back. */
    private final List<SavedUnit> leftOut = new ArrayList<>();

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
            scene.cast.lastId = Math.max(claim.lastUnitId(), scene.saver.startingUnits.lastUnitId());
            leftOut.addAll(claim.units());
        }
        if (saved != null) {
            scene.migration.restore(scene, SavedData.of(saved).get(SavedData.ATTRIBUTES));
        }
        scene.referee.post(new Events.ZoneStarted(scene, saved != null));
        scene.referee.deliver();
        restoreUnits(takeOutRepeatedUnits());
        if (saved != null) {
            scene.migration.restore(scene, SavedData.of(saved).get(SavedData.ATTRIBUTES));
            scene.referee.post(new Events.ZoneRestored(scene));
            scene.referee.deliver();
        }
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
        scene.cast.all().stream()
                .collect(Collectors.groupingBy(actor -> actor.unit().kind(), TreeMap::new, Collectors.toList()))
                .forEach((kind, spawned) -> starting.match(kind, spawned).forEach((actor, id) -> {
                    if (actor.isSaved) {
                        repeated.put(id, actor);
                        scene.cast.remove(actor);
                    }
                }));
        return repeated;
    }

    /**
     * Brings back those whose kinds the game saves. Call it again after a reload.
     *
     * @param replaced the units whose places they take, which pass on their unsaved attributes
     */
    void restoreUnits(Map<Integer, Actor> replaced) {
        GameData game = scene.edition().data();
        var unknown = new TreeSet<String>();
        leftOut.removeIf(saved -> {
            String kind = game.renamed().kinds().getOrDefault(saved.kind(), saved.kind());
            boolean isSaved = !kind.equals(Unit.PLAYER) && game.kind(kind).saved();
            if (isSaved) {
                restore(saved, kind, replaced.get(saved.id()));
            } else {
                unknown.add(kind);
            }
            return isSaved;
        });
        if (!unknown.isEmpty()) {
            LOG.warn(
                    "The map '{}' has {} saved units of the kinds {}, which game.json does not mark as saved. They stay in the database, and out of play. If a kind has a new name, give it under \"renamed\".",
                    scene.map(),
                    leftOut.size(),
                    unknown);
        }
    }

    private void restore(SavedUnit saved, String kind, @Nullable Actor replaced) {
        Actor actor = scene.cast.add(
                body -> new Actor(scene, body, new Walker(Drive.FULL_STAMINA, 0)),
                saved.id(),
                kind,
                saved.name(),
                scene.terrain().nearestWalkable(saved.position()),
                Facing.normal(saved.facing()));
        if (replaced != null) {
            actor.values.putAll(scene.edition().rules().select(replaced.values, attribute -> !attribute.isSaved()));
        }
        scene.codec.read(actor, SavedData.of(saved.data()));
        // It has not just come into the areas that it stands in.
        scene.settle(actor);
        scene.saver.loaded(actor);
    }
}
