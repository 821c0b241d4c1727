package dev.ninegrid.client;

import dev.ninegrid.protocol.Feed;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the sync modes that the server's current epoch names, and starts and stops them as epochs change. */
final class Feeds {
    private final EventExecutor loop;
    private final Transport transport;
    private final Grounds grounds;
    private final Stage stage;
    private final Replicator replicator;
    private final Playback playback;
    private final Set<Feed> running = EnumSet.noneOf(Feed.class);
    private SyncMode wanted;
    private Wire.Streams streams = Wire.Streams.FRAMES;
    private Wire.MapInfo map = Wire.MapInfo.getDefaultInstance();
    private @Nullable Follower follower;
    private volatile @Nullable Comparer comparer;

    Feeds(
            EventExecutor loop,
            Transport transport,
            Grounds grounds,
            Stage stage,
            SyncMode wanted,
            Consumer<ClientEvent> listener) {
        this.loop = loop;
        this.transport = transport;
        this.grounds = grounds;
        this.wanted = wanted;
        this.stage = stage;
        stage.beginConnection(view -> Optional.ofNullable(comparer).ifPresent(judge -> judge.see(view)));
        replicator = new Replicator(
                listener,
                stage,
                epoch -> transport
                        .connection()
                        .send(Wire.ClientMessage.newBuilder()
                                .setResync(Wire.Resync.newBuilder().setEpoch(epoch))));
        playback = new Playback(loop, replicator, transport.connection()::fail);
    }

    /** The mode to show when the server sends both. */
    void prefer(SyncMode mode) {
        wanted = mode;
        SyncMode only = streams == Wire.Streams.STATE ? SyncMode.STATE : SyncMode.FRAMES;
        stage.show(streams == Wire.Streams.BOTH ? mode : only);
    }

    void receive(Feed feed, Wire.Frame received) {
        stage.received(received.getNumber());
        if (received.hasMap()) {
            map = received.getMap();
        }
        if (received.hasEpoch() && received.getEpoch().getStreams() != streams) {
            switchTo(received.getEpoch().getStreams());
        }
        // The server names the map only when it changes, but a mode that starts now has not heard of it.
        Wire.Frame frame = running.add(feed) ? received.toBuilder().setMap(map).build() : received;
        if (feed == Feed.FRAMES) {
            playback.receive(frame);
            return;
        }
        if (follower == null) {
            follower = new Follower(loop, stage, grounds::wayBetween, transport.connection()::fail);
        }
        follower.receive(frame);
    }

    void receive(Wire.Poses poses) {
        if (follower != null) {
            follower.receive(poses);
        }
    }

    private void switchTo(Wire.Streams changed) {
        streams = changed;
        running.removeIf(feed -> !feed.isIn(changed));
        if (!Feed.FRAMES.isIn(changed)) {
            playback.reset();
        }
        if (!Feed.STATE.isIn(changed)) {
            stopFollower();
        }
        stopComparer();
        if (changed == Wire.Streams.BOTH) {
            comparer = new Comparer(loop, transport.clock(), transport.in());
        }
        prefer(wanted);
    }

    /** For another zone, whose frames have nothing to do with those so far. */
    void restart() {
        stage.beginZone();
        running.clear();
        playback.reset();
        stopFollower();
        switchTo(streams);
    }

    void stop() {
        playback.stop();
        stopFollower();
        stopComparer();
    }

    private void stopFollower() {
        Optional.ofNullable(follower).ifPresent(Follower::stop);
        follower = null;
    }

    private void stopComparer() {
        Optional.ofNullable(comparer).ifPresent(Comparer::stop);
        comparer = null;
    }

    void slowBy(int times) {
        playback.slowBy(times);
        Optional.ofNullable(follower).ifPresent(Follower::forgetTimetable);
    }

    Wire.MapInfo map() {
        return map;
    }

    int queued() {
        return playback.depth();
    }

    Replicator replicator() {
        return replicator;
    }

    FrameQueueStatus frameQueue() {
        return playback.status();
    }

    Optional<Comparison> comparison() {
        return Optional.ofNullable(comparer).flatMap(Comparer::comparison);
    }
}
