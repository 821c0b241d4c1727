package dev.ninegrid.client.sync;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.net.GateTransport;
import dev.ninegrid.client.status.FrameQueueStatus.Delivery;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Position;
import io.netty.util.concurrent.EventExecutor;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Routes incoming frames to frame sync, state sync or both, and starts and stops each mode when a new epoch changes the
 * streams that the server sends.
 */
public final class SyncModeController {
    private final EventExecutor loop;
    private final GateTransport transport;
    private final BiFunction<Position, Position, List<Position>> pathBetween;
    private final ViewPublisher publisher;
    private final FrameSyncPlayer framePlayer;

    private final Set<SyncStream> running = EnumSet.noneOf(SyncStream.class);
    private SyncMode wanted;
    private Wire.Streams streams = Wire.Streams.FRAMES;
    private Wire.MapInfo map = Wire.MapInfo.getDefaultInstance();
    private @Nullable SnapshotInterpolator interpolator;
    private volatile @Nullable SyncModeComparer comparer;

    public SyncModeController(
            EventExecutor loop,
            GateTransport transport,
            BiFunction<Position, Position, List<Position>> pathBetween,
            ViewPublisher publisher,
            SyncMode wanted,
            Consumer<ClientEvent> listener) {
        this.loop = loop;
        this.transport = transport;
        this.pathBetween = pathBetween;
        this.wanted = wanted;
        this.publisher = publisher;
        publisher.beginConnection(view -> Optional.ofNullable(comparer).ifPresent(active -> active.onView(view)));
        framePlayer = new FrameSyncPlayer(
                loop,
                listener,
                publisher,
                epoch -> transport
                        .connection()
                        .send(Wire.ClientMessage.newBuilder()
                                .setResync(Wire.Resync.newBuilder().setEpoch(epoch))),
                transport.connection()::fail);
    }

    /** The mode to show when the server sends both. */
    public void prefer(SyncMode mode) {
        wanted = mode;
        SyncMode only = streams == Wire.Streams.STATE ? SyncMode.STATE : SyncMode.FRAMES;
        publisher.show(streams == Wire.Streams.BOTH ? mode : only);
    }

    public void receiveFrame(DecodedFrame frame, Delivery delivery) {
        framePlayer.receive(
                new DecodedFrame(accept(SyncStream.FRAMES, frame.header()), frame.blocks(), frame.snapshots()),
                delivery);
    }

    public void receiveState(Wire.Frame received) {
        Wire.Frame frame = accept(SyncStream.STATE, received);
        if (interpolator == null) {
            interpolator = new SnapshotInterpolator(loop, publisher, pathBetween, transport.connection()::fail);
        }
        interpolator.receive(frame);
    }

    /** Follows a header's changes of map and streams, and returns the header that its mode is to play. */
    private Wire.Frame accept(SyncStream stream, Wire.Frame header) {
        publisher.received(header.getNumber());
        if (header.hasMap()) {
            map = header.getMap();
        }
        if (header.hasEpoch() && header.getEpoch().getStreams() != streams) {
            switchTo(header.getEpoch().getStreams());
        }
        // The server sends the map only when it changes, so a mode that starts now needs it added to its first frame.
        return running.add(stream) ? header.toBuilder().setMap(map).build() : header;
    }

    public void receivePoses(Wire.Poses poses) {
        if (interpolator != null) {
            interpolator.receive(poses);
        }
    }

    private void switchTo(Wire.Streams changed) {
        streams = changed;
        running.removeIf(stream -> !stream.isIn(changed));
        if (!SyncStream.FRAMES.isIn(changed)) {
            framePlayer.reset();
        }
        if (!SyncStream.STATE.isIn(changed)) {
            stopInterpolator();
        }
        stopComparer();
        if (changed == Wire.Streams.BOTH) {
            comparer = new SyncModeComparer(loop, transport.clock(), transport.in());
        }
        prefer(wanted);
    }

    /** Call on entering another zone, whose frames are unrelated to the earlier ones. */
    public void restart() {
        publisher.beginZone();
        running.clear();
        framePlayer.reset();
        stopInterpolator();
        switchTo(streams);
    }

    public void stop() {
        framePlayer.stop();
        stopInterpolator();
        stopComparer();
    }

    private void stopInterpolator() {
        Optional.ofNullable(interpolator).ifPresent(SnapshotInterpolator::stop);
        interpolator = null;
    }

    private void stopComparer() {
        Optional.ofNullable(comparer).ifPresent(SyncModeComparer::stop);
        comparer = null;
    }

    public void slowBy(int times) {
        framePlayer.slowBy(times);
        Optional.ofNullable(interpolator).ifPresent(SnapshotInterpolator::resetTiming);
    }

    public Wire.MapInfo map() {
        return map;
    }

    public FrameSyncPlayer framePlayer() {
        return framePlayer;
    }

    public Optional<SyncComparison> comparison() {
        return Optional.ofNullable(comparer).flatMap(SyncModeComparer::comparison);
    }
}
