package dev.ninegrid.server.zone.state;

import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.saving.ZoneInUseException;
import dev.ninegrid.server.store.world.DamagedRowException;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.FrameRate;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims a zone's saved state from the database, retrying until that succeeds, and then starts the zone. */
public final class ZoneLoader {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneLoader.class);
    private static final int TICKS_BETWEEN_TRIES = FrameRate.PER_SECOND;
    private static final int TICKS_UNTIL_OVERDUE = 7 * FrameRate.PER_SECOND;

    private final ZoneContext context;
    private final ZonePersistence persistence;
    private final WorldStore store;
    private final Executor inbox;
    private final Runnable onLoaded;
    private boolean claiming;
    private boolean inUseElsewhere;
    private boolean damageIsLogged;
    private int ticks;
    private volatile boolean overdue;

    public ZoneLoader(ZonePersistence persistence, WorldStore store, Executor inbox, Runnable onLoaded) {
        context = persistence.context();
        this.persistence = persistence;
        this.store = store;
        this.inbox = inbox;
        this.onLoaded = onLoaded;
    }

    public void begin() {
        GameVersion game = context.game();
        if (!game.hasGame()) {
            start(null);
            return;
        }
        claiming = true;
        var address = new ZoneAddress(
                game.data().id(),
                context.map().name(),
                context.instanceKey(),
                context.isPrivate() ? 1 : context.instance(),
                game.formerNamesOf(context.map()));
        var unused = store.claim(address)
                .whenCompleteAsync((claim, failure) -> inbox.execute(() -> claimed(claim, failure)), Runnable::run);
    }

    /** Call in each tick until the zone has loaded. */
    public void tick() {
        overdue = ++ticks >= TICKS_UNTIL_OVERDUE;
        if (!claiming && ticks % TICKS_BETWEEN_TRIES == 0) {
            begin();
        }
    }

    /**
     * Whether the zone is a private instance that another server runs. It then stays empty, and sends every player
     * back.
     */
    public boolean isInUseElsewhere() {
        return inUseElsewhere;
    }

    /** Whether the zone has waited unusually long for its saved state. Any thread may ask. */
    public boolean isOverdue() {
        return overdue;
    }

    private void claimed(@Nullable ZoneClaim claim, @Nullable Throwable failure) {
        claiming = false;
        if (claim != null) {
            start(claim);
        } else if (failure instanceof ZoneInUseException) {
            inUseElsewhere = true;
            finish();
        } else if (failure instanceof DamagedRowException && !damageIsLogged) {
            damageIsLogged = true;
            LOG.error("{}", failure.getMessage());
        }
    }

    private void start(@Nullable ZoneClaim claim) {
        context.clock().synchronize();
        persistence.start(claim);
        finish();
    }

    private void finish() {
        overdue = false;
        onLoaded.run();
    }
}
