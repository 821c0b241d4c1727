package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.Envelope;
import dev.ninegrid.protocol.Feed;
import dev.ninegrid.protocol.MessageEncoder;
import dev.ninegrid.protocol.Packer;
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
    private final Map<Cell, ByteBuf> sharedFrames = new HashMap<>();
    private final Map<Cell, ByteBuf> sharedStates = new HashMap<>();
    private final Map<Cell, List<byte[]>> posesByCentre = new HashMap<>();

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
        Map<Cell, ByteBuf> shared = feed == Feed.FRAMES ? sharedFrames : sharedStates;
        ByteBuf bytes = shared.get(centre);
        if (bytes == null) {
            bytes = personal(feed, Wire.Frame.getDefaultInstance(), centre, centre);
            shared.put(centre, bytes);
        }
        return bytes.retainedDuplicate();
    }

    /**
     * Empty where state sync has nothing to tell.
     *
     * @param previous the centre of the frame before, or null if the client cannot carry on from there
     */
    ByteBuf personal(Feed feed, Wire.Frame header, @Nullable Cell previous, Cell centre) {
        var parts = new ArrayList<ByteString>();
        List<Cell> view = centre.view();
        for (Cell cell : view) {
            if (previous != null && previous.sees(cell)) {
                addBlock(feed, cell, previous, centre, parts);
            }
        }
        if (header.hasCentre()) {
            Map<Cell, ByteString> snapshots = batch.snapshots().getOrDefault(feed, Map.of());
            for (Cell cell : view) {
                if (previous == null || !previous.sees(cell) || header.hasEpoch()) {
                    parts.add(snapshots.getOrDefault(cell, ByteString.EMPTY));
                }
            }
        }
        if (feed == Feed.FRAMES) {
            return MessageEncoder.encode(
                    allocator, Packer.messageOf(header, batch.frame(), ByteString.copyFrom(parts)));
        }
        parts.add(header.toByteString());
        if (parts.stream().allMatch(ByteString::isEmpty)) {
            return Unpooled.EMPTY_BUFFER;
        }
        parts.add(number);
        return MessageEncoder.prefixed(
                allocator, MessageEncoder.assemble(Wire.ServerMessage.STATE_FIELD_NUMBER, parts));
    }

    private void addBlock(Feed feed, Cell cell, Cell previous, Cell centre, List<ByteString> parts) {
        if (feed == Feed.STATE) {
            parts.add(batch.stateBlocks().getOrDefault(cell, ByteString.EMPTY));
            return;
        }
        FrameBatch.PackedBlock block = batch.blocks().get(cell);
        if (block != null) {
            parts.add(block.common());
            for (FrameBatch.Entrant entrant : block.entrants()) {
                if (!previous.sees(entrant.from()) || !centre.sees(entrant.from())) {
                    parts.add(entrant.arrival());
                }
            }
        }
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
        sharedFrames.values().forEach(ByteBuf::release);
        sharedStates.values().forEach(ByteBuf::release);
    }
}
