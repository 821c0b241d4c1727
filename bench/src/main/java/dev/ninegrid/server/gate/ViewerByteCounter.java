package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.FrameRate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A gate with one connection, which assembles that viewer's messages as a real gate does and only counts them. */
public final class ViewerByteCounter extends NoOpGateLink {
    private final SyncStream stream;
    private int connection;
    private @Nullable Cell centre;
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
        Cell now = header != null && header.hasCentre()
                ? WorldCodec.decodeCell(header.getCentre())
                : Objects.requireNonNull(centre);
        var assembler = new FrameAssembler(batch);
        bytes += assembler.messageFor(stream, header, null, centre, now).length;
        if (stream == SyncStream.STATE && PoseCodec.isSnapshotFrame(batch.frame())) {
            assembler.poses(now, null).forEach(poses -> bytes += poses.length);
        }
        centre = now;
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
