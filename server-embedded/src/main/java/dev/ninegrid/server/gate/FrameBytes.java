package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.Envelope;
import dev.ninegrid.protocol.Feed;
import dev.ninegrid.protocol.MessageEncoder;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.world.Cell;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a batch's blocks together into messages. The caller owns each buffer that it gets. */
final class FrameBytes implements AutoCloseable {
    /** Room is left for the seal, and for the tag and length of the message's one field. */
    private static final int MAX_POSES_BYTES = Protocol.MAX_DATAGRAM_BYTES - Envelope.SERVER_OVERHEAD - 3;

    private final FrameBatch batch;
    private final ByteBufAllocator allocator;
    private final ByteString number;
    private final Map<Vantage, ByteBuf> shared = new HashMap<>();
    private final Map<Cell, List<byte[]>> posesByCentre = new HashMap<>();

    private record Vantage(Feed feed, Cell centre) {}

    FrameBytes(FrameBatch batch, ByteBufAllocator allocator) {
        this.batch = batch;
        this.allocator = allocator;
        number = Wire.Frame.newBuilder().setNumber(batch.frame()).build().toByteString();
    }

    FrameBatch batch() {
        return batch;
    }

    /** For a player with no news of their own. All such players in one cell share one buffer. */
    ByteBuf plain(Feed feed, Cell centre) {
        return shared.computeIfAbsent(
                        new Vantage(feed, centre),
                        unused -> personal(feed, Wire.Frame.getDefaultInstance(), centre, centre))
                .retainedDuplicate();
    }

    /**
     * Empty where state sync has nothing to tell.
     *
     * @param previous the centre of the frame before, or null if the client cannot carry on from there
     */
    ByteBuf personal(Feed feed, Wire.Frame header, @Nullable Cell previous, Cell centre) {
        Map<Cell, ByteString> blocks = batch.blocks().getOrDefault(feed, Map.of());
        List<ByteString> parts = new ArrayList<>(List.of(header.toByteString()));
        for (Cell cell : centre.view()) {
            boolean kept = previous != null && previous.sees(cell);
            if (kept) {
                parts.add(blocks.getOrDefault(cell, ByteString.EMPTY));
            }
            if (!kept || header.hasEpoch()) {
                parts.add(batch.snapshots().getOrDefault(cell, ByteString.EMPTY));
            }
        }
        if (feed == Feed.STATE && parts.stream().allMatch(ByteString::isEmpty)) {
            return Unpooled.EMPTY_BUFFER;
        }
        parts.add(number);
        return MessageEncoder.prefixed(allocator, MessageEncoder.assemble(feed.field(), parts));
    }

    /** State sync's snapshot, as messages that each fit a datagram. There is one even if nothing moves. */
    List<byte[]> poses(Cell centre) {
        return posesByCentre.computeIfAbsent(centre, this::packPoses);
    }

    private List<byte[]> packPoses(Cell centre) {
        ByteString frame = Wire.Poses.newBuilder()
                .setFrame(batch.frame())
                .setRevision(batch.map().revision())
                .build()
                .toByteString();
        var messages = new ArrayList<byte[]>();
        ByteString message = frame;
        for (Cell cell : centre.view()) {
            for (ByteString part : batch.poses().getOrDefault(cell, List.of())) {
                if (message.size() + part.size() > MAX_POSES_BYTES) {
                    messages.add(posesMessage(message));
                    message = frame;
                }
                message = message.concat(part);
            }
        }
        messages.add(posesMessage(message));
        return messages;
    }

    private static byte[] posesMessage(ByteString poses) {
        return MessageEncoder.assemble(Wire.ServerMessage.POSES_FIELD_NUMBER, List.of(poses));
    }

    @Override
    public void close() {
        shared.values().forEach(ByteBuf::release);
    }
}
