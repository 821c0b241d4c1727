package dev.ninegrid.server.zone.state;

import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.saving.ZoneInUseException;
import dev.ninegrid.server.store.world.DamagedRowException;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.spawn.StartingUnits;
import dev.ninegrid.world.FrameRate;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims a zone's saved state, starts the zone, and lays that state over what its rules have set up. */
public final class ZoneLoader {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneLoader.class);
    private static final int TICKS_BETWEEN_TRIES = FrameRate.PER_SECOND;
    private static final int TICKS_UNTIL_OVERDUE = 7 * FrameRate.PER_SECOND;

    private final ZoneContext context;
    private final WorldStore worldStore;
    private final Executor inbox;
    private final Runnable onLoaded;

    private boolean claiming;
    private boolean inUseElsewhere;
    private boolean damageIsLogged;
    private int ticks;
    private volatile boolean overdue;

    public ZoneLoader(ZoneContext context, WorldStore worldStore, Executor inbox, Runnable onLoaded) {
        this.context = context;
        this.worldStore = worldStore;
        this.inbox = inbox;
        this.onLoaded = onLoaded;
    }

    public void begin() {
        if (!context.gameVersion().hasGame()) {
            start(null);
            return;
        }
        String key = context.instanceKey().orElse("");
        claiming = true;
        var unused = worldStore
                .claim(new ZoneAddress(
                        context.gameVersion().data().id(),
                        context.map(),
                        key,
                        key.isEmpty() ? context.instance() : 1,
                        context.gameVersion().formerNamesOf(context.zoneMap())))
                .whenCompleteAsync((claim, failure) -> inbox.execute(() -> claimed(claim, failure)), Runnable::run);
    }

    /** Call in each tick until it has loaded. */
    public void tick() {
        overdue = ++ticks >= TICKS_UNTIL_OVERDUE;
        if (!claiming && ticks % TICKS_BETWEEN_TRIES == 0) {
            begin();
        }
    }

    /** Whether it is a private instance that another server runs. It then stays empty, and turns everyone back. */
    public boolean isInUseElsewhere() {
        return inUseElsewhere;
    }

    /** Whether it has waited long for its saved state. Any thread may ask. */
    public boolean isOverdue() {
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
        context.calendar.synchronize();
        if (claim != null) {
            context.saver.begin(claim);
            context.spawner.load(
                    SavedData.of(Objects.requireNonNullElse(saved, Map.of())).get(SavedData.SPAWN_POINTS));
            context.entities.lastId = Math.max(
                    claim.lastUnitId(),
                    Math.max(context.saver.startingUnits.lastUnitId(), context.spawner.lastUnitId()));
            claim.units().forEach(context.inactiveUnits::add);
        }
        if (saved != null) {
            context.migration.restore(context, SavedData.of(saved).get(SavedData.ATTRIBUTES));
        }
        context.dispatcher.post(new GameEvents.ZoneStarted(context, saved != null));
        context.dispatcher.deliverPosted();
        context.populate(takeOutRepeatedUnits());
        if (saved != null) {
            context.migration.restore(context, SavedData.of(saved).get(SavedData.ATTRIBUTES));
            context.dispatcher.post(new GameEvents.ZoneRestored(context));
        }
        context.dispatcher.deliverPosted();
        if (claim != null) {
            claim.returned()
                    .forEach(message -> WorldStore.AddressedMail.of(
                                    message, context.gameVersion().data().id())
                            .ifPresent(context.returns::add));
        }
        context.markUnsaved();
        overdue = false;
        onLoaded.run();
    }

    /**
     * Takes out the saved units that {@code ZoneStarted} has also spawned at an earlier start, and returns them by the ids that they
     * got then. Any others are new to the game, and stay.
     */
    private Map<Integer, Entity> takeOutRepeatedUnits() {
        StartingUnits starting = context.saver.startingUnits;
        context.gameVersion().data().renamed().kinds().forEach(starting::rename);
        var repeated = new HashMap<Integer, Entity>();
        starting.match(context.entities.all()).forEach((entity, id) -> {
            if (entity.isSaved) {
                repeated.put(id, entity);
                context.entities.remove(entity);
            }
        });
        return repeated;
    }
}
