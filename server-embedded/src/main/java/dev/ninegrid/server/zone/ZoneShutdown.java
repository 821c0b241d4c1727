package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.debug.ZoneDebugger;
import dev.ninegrid.server.zone.entity.AsyncJobs;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.player.PlayerLifecycle;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.state.ZonePersistence;
import dev.ninegrid.server.zone.state.ZoneSnapshotCodec;
import dev.ninegrid.world.FrameRate;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends a zone, by stopping it or by migrating it to another node. Both first wait for {@code zone.async} work. */
final class ZoneShutdown {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneShutdown.class);

    /** How long a migrating zone waits for {@code zone.async} work, whose results cannot follow it to another node. */
    private static final int TICKS_TO_MIGRATE = 3 * FrameRate.PER_SECOND;

    /** How long a stopping zone waits for {@code zone.async} work. */
    private static final int TICKS_TO_STOP = 5 * FrameRate.PER_SECOND;

    private final ZoneContext context;
    private final ZonePlayers players;
    private final PlayerLifecycle lifecycle;
    private final ZonePersistence persistence;
    private final ZoneDebugger debugger;
    private final Supplier<String> title;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private @Nullable Consumer<Nodes.ZoneState> migrationTarget;
    private ZoneSave.@Nullable AfterSave afterStop;
    private int ticksLeftForAsyncJobs;
    private boolean ended;

    ZoneShutdown(
            ZoneContext context,
            ZonePlayers players,
            PlayerLifecycle lifecycle,
            ZonePersistence persistence,
            ZoneDebugger debugger,
            Supplier<String> title) {
        this.context = context;
        this.players = players;
        this.lifecycle = lifecycle;
        this.persistence = persistence;
        this.debugger = debugger;
        this.title = title;
    }

    /** Stays true once the zone has stopped. */
    boolean isStopping() {
        return afterStop != null;
    }

    boolean hasEnded() {
        return ended;
    }

    CompletableFuture<Void> stopped() {
        return stopped;
    }

    void beginMigration(Consumer<Nodes.ZoneState> target) {
        migrationTarget = target;
        ticksLeftForAsyncJobs = TICKS_TO_MIGRATE;
    }

    /** Whether a migration has waited long enough. It counts the wait down, so call it once in each tick. */
    boolean isLastFrameDue() {
        return migrationTarget != null && (context.asyncJobs().pending() == 0 || --ticksLeftForAsyncJobs == 0);
    }

    /** A zone that is run again from a recording has no target. */
    void finishMigration() {
        lifecycle.saveAll(ZoneSave.AfterSave.RUNS_ON);
        if (migrationTarget != null) {
            migrationTarget.accept(new ZoneSnapshotCodec(persistence)
                    .encode(players.all().stream()
                            .collect(Collectors.toMap(ZonePlayer::entity, ZonePlayer::snapshot))));
        }
        end();
    }

    void beginStopping(boolean forGood) {
        if (afterStop == null) {
            afterStop = forGood && context.isPrivate() ? ZoneSave.AfterSave.IS_DELETED : ZoneSave.AfterSave.CLOSES;
            ticksLeftForAsyncJobs = TICKS_TO_STOP;
            if (context.asyncJobs().pending() > 0) {
                lifecycle.saveAll(ZoneSave.AfterSave.RUNS_ON);
            }
            continueStopping(afterStop, false);
        }
    }

    /** Call in each tick while the zone is stopping. */
    void tickWhileStopping() {
        continueStopping(Objects.requireNonNull(afterStop), --ticksLeftForAsyncJobs <= 0);
    }

    /** {@code PlayerLeft} handlers may start more async work, so the zone waits both before and after the logouts. */
    private void continueStopping(ZoneSave.AfterSave then, boolean timeIsUp) {
        AsyncJobs jobs = context.asyncJobs();
        if ((timeIsUp || jobs.pending() == 0) && !players.all().isEmpty()) {
            lifecycle.logOutAll();
        }
        if (timeIsUp || jobs.pending() == 0) {
            lifecycle.saveAll(then);
            if (jobs.pending() > 0) {
                LOG.warn(
                        "The zone {} stops without the results of {} pieces of zone.async work.",
                        title.get(),
                        jobs.pending());
            }
            end();
        }
    }

    /** Ends the zone at once, and saves nothing. */
    void end() {
        lifecycle.discardAll();
        debugger.close();
        ended = true;
        stopped.complete(null);
    }
}
