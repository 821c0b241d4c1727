package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.world.Cell;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes one client's frames. After a missed frame it sends none until a new sync epoch brings snapshots. */
final class FrameStream {
    /** Where the client's messages go. */
    interface FrameSink {
        boolean isBackedUp();

        /** The buffer is valid only during the call. */
        void hold(MessageBuffer messages);
    }

    private final int connectionId;
    private final FrameSink writer;
    private final Consumer<byte[]> sendPoses;
    private final Runnable askForRefresh;

    /** Null while the client is out of step. */
    private @Nullable SharedView view;

    private Wire.@Nullable Epoch epoch;
    private Wire.Streams streams = Wire.Streams.FRAMES;
    private int mapRevision;
    private boolean epochIsComing = true;

    FrameStream(int connectionId, FrameSink writer, Consumer<byte[]> sendPoses, Runnable askForRefresh) {
        this.connectionId = connectionId;
        this.sendPoses = sendPoses;
        this.writer = writer;
        this.askForRefresh = askForRefresh;
    }

    /** @param newCentre the header's centre, or null if it has none */
    void feed(FrameAssembler frame, Wire.@Nullable Frame header, @Nullable Cell newCentre) {
        SharedView previous = view;
        if (writer.isBackedUp()) {
            missedFrame();
        } else if (header != null && header.hasEpoch()) {
            beginEpoch(frame, header, Objects.requireNonNull(newCentre));
        } else if (previous == null) {
            refresh();
        } else {
            send(frame, header, previous, newCentre != null ? frame.viewAround(newCentre) : previous);
        }
    }

    private void beginEpoch(FrameAssembler frame, Wire.Frame header, Cell newCentre) {
        PublishedMap map = frame.batch().map();
        boolean newMap = map.revision() != mapRevision;
        SharedView previous = newMap ? null : view;
        epoch = header.getEpoch();
        streams = epoch.getStreams();
        mapRevision = map.revision();
        epochIsComing = false;
        send(
                frame,
                newMap ? header.toBuilder().setMap(map.info()).build() : header,
                previous,
                frame.viewAround(newCentre));
    }

    private void send(
            FrameAssembler frame, Wire.@Nullable Frame header, @Nullable SharedView previous, SharedView now) {
        view = now;
        FrameBatch.Layer hidden = frame.batch().hidden().get(connectionId);
        if (SyncStream.FRAMES.isIn(streams)) {
            writer.hold(frame.messageFor(SyncStream.FRAMES, header, hidden, previous, now));
        }
        if (SyncStream.STATE.isIn(streams)) {
            writer.hold(frame.messageFor(SyncStream.STATE, header, hidden, previous, now));
            if (PoseCodec.isSnapshotFrame(frame.batch().frame())) {
                frame.poses(now, hidden).forEach(sendPoses);
            }
        }
    }

    /** Call when the player changes zone. The next zone begins an epoch by itself, and its map must be announced. */
    void awaitZone() {
        view = null;
        mapRevision = 0;
        epochIsComing = true;
    }

    boolean knowsItsMap() {
        return mapRevision != 0;
    }

    /** Also stops waiting for an epoch, since the missed frame may have been the one that began it. */
    void missedFrame() {
        view = null;
        epochIsComing = false;
    }

    /** A checksum failed at the client. If that was in an older epoch, snapshots are already on their way. */
    void resync(int failedEpoch) {
        if (epoch != null && epoch.getNumber() == failedEpoch) {
            refresh();
        }
    }

    private void refresh() {
        if (!epochIsComing) {
            epochIsComing = true;
            askForRefresh.run();
        }
    }

    /** Whether the first frame has gone out. */
    boolean hasBegun() {
        return epoch != null;
    }

    /** Whether a debugger is looking through another unit's view. */
    boolean isBorrowed() {
        return epoch != null && epoch.getBorrowed();
    }
}
