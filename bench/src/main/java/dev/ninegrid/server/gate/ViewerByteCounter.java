package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.world.FrameRate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A gate with one connection, which assembles that viewer's messages as a real gate does and only counts them. */
public final class ViewerByteCounter extends NoOpGateLink {
    private final SyncStream stream;
    private final FrameAssembler assembler = new FrameAssembler();
    private int connection;
    private @Nullable SharedView view;
    private long bytes;
    private int frames;

    public ViewerByteCounter(SyncStream stream) {
        this.stream = stream;
    }

    /** What the viewer must ask for when it joins. */
    public Wire.Sync sync() {
        return Wire.Sync.newBuilder()
                .setStreams(stream == SyncStream.STATE ? Wire.Streams.STATE : Wire.Streams.FRAMES)
                .build();
    }

    @Override
    public void attach(int connectionId, int zone) {
        connection = connectionId;
    }

    @Override
    public void deliver(FrameBatch batch) {
        Wire.Frame header = batch.headers().get(connection);
        assembler.begin(batch);
        SharedView now = header != null && header.hasCentre()
                ? assembler.viewAround(WorldCodec.decodeCell(header.getCentre()))
                : Objects.requireNonNull(view);
        bytes += assembler.messageFor(stream, header, null, view, now).length();
        if (stream == SyncStream.STATE && PoseCodec.isSnapshotFrame(batch.frame())) {
            assembler.poses(now, null).forEach(poses -> bytes += poses.length);
        }
        view = now;
        frames++;
    }

    public void reset() {
        bytes = 0;
        frames = 0;
    }

    public double bytesPerSecond() {
        return (double) bytes * FrameRate.PER_SECOND / frames;
    }
}
