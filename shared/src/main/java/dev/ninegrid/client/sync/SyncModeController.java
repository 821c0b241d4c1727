package dev.ninegrid.client.sync;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.net.GateTransport;
import dev.ninegrid.client.prediction.NavMeshCache;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Routes incoming frames to frame sync, state sync or both, and starts and stops each mode when a new epoch changes the
 * streams that the server sends.
 */
public final class SyncModeController {
    private final EventExecutor loop;
    private final GateTransport transport;
    private final NavMeshCache navMeshes;
    private final ViewPublisher publisher;
    private final FrameSyncPlayer framePlayer;
    private final FramePlayback playback;
    private final Set<SyncStream> running = EnumSet.noneOf(SyncStream.class);
    private SyncMode wanted;
    private Wire.Streams streams = Wire.Streams.FRAMES;
    private Wire.MapInfo map = Wire.MapInfo.getDefaultInstance();
    private @Nullable SnapshotInterpolator interpolator;
    private volatile @Nullable SyncComparer comparer;

    public SyncModeController(
            EventExecutor loop,
            GateTransport transport,
            NavMeshCache navMeshes,
            ViewPublisher publisher,
            SyncMode wanted,
            Consumer<ClientEvent> listener) {
        this.loop = loop;
        this.transport = transport;
        this.navMeshes = navMeshes;
        this.wanted = wanted;
        this.publisher = publisher;
        publisher.beginConnection(view -> Optional.ofNullable(comparer).ifPresent(judge -> judge.onView(view)));
        framePlayer = new FrameSyncPlayer(
                listener,
                publisher,
                epoch -> transport
                        .connection()
                        .send(Wire.ClientMessage.newBuilder()
                                .setResync(Wire.Resync.newBuilder().setEpoch(epoch))));
        playback = new FramePlayback(loop, framePlayer, transport.connection()::fail);
    }

    /** The mode to show when the server sends both. */
    public void prefer(SyncMode mode) {
        wanted = mode;
        SyncMode only = streams == Wire.Streams.STATE ? SyncMode.STATE : SyncMode.FRAMES;
        publisher.show(streams == Wire.Streams.BOTH ? mode : only);
    }

    public void receive(SyncStream feed, Wire.Frame received) {
        publisher.received(received.getNumber());
        if (received.hasMap()) {
            map = received.getMap();
        }
        if (received.hasEpoch() && received.getEpoch().getStreams() != streams) {
            switchTo(received.getEpoch().getStreams());
        }
        // The server sends the map only when it changes, so a mode that starts now needs it added to its first frame.
        Wire.Frame frame = running.add(feed) ? received.toBuilder().setMap(map).build() : received;
        if (feed == SyncStream.FRAMES) {
            playback.receive(frame);
            return;
        }
        if (interpolator == null) {
            interpolator =
                    new SnapshotInterpolator(loop, publisher, navMeshes::pathBetween, transport.connection()::fail);
        }
        interpolator.receive(frame);
    }

    public void receive(Wire.Poses poses) {
        if (interpolator != null) {
            interpolator.receive(poses);
        }
    }

    private void switchTo(Wire.Streams changed) {
        streams = changed;
        running.removeIf(feed -> !feed.isIn(changed));
        if (!SyncStream.FRAMES.isIn(changed)) {
            playback.reset();
        }
        if (!SyncStream.STATE.isIn(changed)) {
            stopFollower();
        }
        stopComparer();
        if (changed == Wire.Streams.BOTH) {
            comparer = new SyncComparer(loop, transport.clock(), transport.in());
        }
        prefer(wanted);
    }

    /** Call on entering another zone, whose frames are unrelated to the earlier ones. */
    public void restart() {
        publisher.beginZone();
        running.clear();
        playback.reset();
        stopFollower();
        switchTo(streams);
    }

    public void stop() {
        playback.stop();
        stopFollower();
        stopComparer();
    }

    private void stopFollower() {
        Optional.ofNullable(interpolator).ifPresent(SnapshotInterpolator::stop);
        interpolator = null;
    }

    private void stopComparer() {
        Optional.ofNullable(comparer).ifPresent(SyncComparer::stop);
        comparer = null;
    }

    public void slowBy(int times) {
        playback.slowBy(times);
        Optional.ofNullable(interpolator).ifPresent(SnapshotInterpolator::resetTiming);
    }

    public Wire.MapInfo map() {
        return map;
    }

    public int queued() {
        return playback.depth();
    }

    public FrameSyncPlayer framePlayer() {
        return framePlayer;
    }

    public FrameQueueStatus frameQueue() {
        return playback.status();
    }

    public Optional<SyncComparison> comparison() {
        return Optional.ofNullable(comparer).flatMap(SyncComparer::comparison);
    }
}
