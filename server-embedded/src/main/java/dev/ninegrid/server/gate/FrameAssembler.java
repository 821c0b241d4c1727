package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.FramePacker;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.net.DatagramCipher;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.world.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Assembles each viewer's length-delimited frame message from the encoded blocks of one batch. */
final class FrameAssembler {
    /** Leaves room for the datagram's encryption overhead, and for the tag and length of the message's one field. */
    private static final int MAX_POSES_BYTES = Protocol.MAX_DATAGRAM_BYTES - DatagramCipher.SERVER_OVERHEAD - 3;

    private static final byte[] NOTHING = {};

    private final FrameBatch batch;
    private final ByteString number;
    private final Map<Cell, byte[]> sharedFrames = new HashMap<>();
    private final Map<Cell, byte[]> sharedStates = new HashMap<>();
    private final Map<Cell, List<byte[]>> posesByCentre = new HashMap<>();
    private final List<ByteString> parts = new ArrayList<>();

    FrameAssembler(FrameBatch batch) {
        this.batch = batch;
        number = Wire.Frame.newBuilder().setNumber(batch.frame()).build().toByteString();
    }

    FrameBatch batch() {
        return batch;
    }

    /**
     * Returns an empty array if state sync has nothing to send.
     *
     * @param hidden the hidden units in this client's view, or null if there are none
     * @param previous the centre of the view in the frame before, or null if the client needs a whole new view
     */
    byte[] messageFor(
            SyncStream feed,
            Wire.@Nullable Frame header,
            FrameBatch.@Nullable Layer hidden,
            @Nullable Cell previous,
            Cell centre) {
        return header == null && hidden == null
                ? plain(feed, centre)
                : personal(
                        feed,
                        Objects.requireNonNullElse(header, Wire.Frame.getDefaultInstance()),
                        hidden,
                        previous,
                        centre);
    }

    /** The message for a player who has nothing of their own in this frame. All such players in one cell share one array. */
    private byte[] plain(SyncStream feed, Cell centre) {
        Map<Cell, byte[]> shared = feed == SyncStream.FRAMES ? sharedFrames : sharedStates;
        byte[] bytes = shared.get(centre);
        if (bytes == null) {
            bytes = personal(feed, Wire.Frame.getDefaultInstance(), null, centre, centre);
            shared.put(centre, bytes);
        }
        return bytes;
    }

    private byte[] personal(
            SyncStream feed,
            Wire.Frame header,
            FrameBatch.@Nullable Layer hidden,
            @Nullable Cell previous,
            Cell centre) {
        parts.clear();
        List<Cell> view = centre.view();
        for (Cell cell : view) {
            if (previous != null && previous.sees(cell)) {
                if (feed == SyncStream.FRAMES) {
                    addBlocks(cell, hidden, previous, centre);
                } else {
                    addStateBlocks(cell, hidden);
                }
            }
        }
        if (header.hasCentre()) {
            Map<Cell, ByteString> snapshots = batch.shared().snapshotsFor(feed);
            Map<Cell, ByteString> withHidden = hidden == null ? Map.of() : hidden.snapshotsFor(feed);
            for (Cell cell : view) {
                if (previous == null || !previous.sees(cell) || header.hasEpoch()) {
                    parts.add(withHidden.getOrDefault(cell, snapshots.getOrDefault(cell, ByteString.EMPTY)));
                }
            }
        }
        if (feed == SyncStream.FRAMES) {
            return header.getSerializedSize() == 0
                    ? MessageEncoder.delimited(
                            MessageEncoder.assemble(Wire.ServerMessage.PACKED_FRAME_FIELD_NUMBER, parts))
                    : MessageEncoder.delimited(
                            FramePacker.messageOf(header, batch.frame(), ByteString.copyFrom(parts)));
        }
        parts.add(header.toByteString());
        if (parts.stream().allMatch(ByteString::isEmpty)) {
            return NOTHING;
        }
        parts.add(number);
        return MessageEncoder.delimited(MessageEncoder.assemble(Wire.ServerMessage.STATE_FIELD_NUMBER, parts));
    }

    private void addBlocks(Cell cell, FrameBatch.@Nullable Layer hidden, Cell previous, Cell centre) {
        FrameBatch.PackedBlock shared = batch.shared().blocks().get(cell);
        FrameBatch.PackedBlock own = hidden == null ? null : hidden.blocks().get(cell);
        ByteString checksum = ByteString.EMPTY;
        if (shared != null) {
            addEvents(shared, previous, centre);
            checksum = shared.checksum();
        }
        if (own != null) {
            addEvents(own, previous, centre);
            checksum = own.checksum();
        }
        if (!checksum.isEmpty()) {
            parts.add(checksum);
        }
    }

    private void addEvents(FrameBatch.PackedBlock block, Cell previous, Cell centre) {
        parts.add(block.common());
        for (FrameBatch.CellArrival entrant : block.entrants()) {
            if (!previous.sees(entrant.from()) || !centre.sees(entrant.from())) {
                parts.add(entrant.arrival());
            }
        }
    }

    private void addStateBlocks(Cell cell, FrameBatch.@Nullable Layer hidden) {
        parts.add(batch.shared().stateBlocks().getOrDefault(cell, ByteString.EMPTY));
        if (hidden != null) {
            parts.add(hidden.stateBlocks().getOrDefault(cell, ByteString.EMPTY));
        }
    }

    /** State sync's snapshot, as messages that each fit a datagram. There is one even if nothing moves. */
    List<byte[]> poses(Cell centre, FrameBatch.@Nullable Layer hidden) {
        return hidden == null
                ? posesByCentre.computeIfAbsent(centre, same -> packPoses(centre, List.of(batch.shared())))
                : packPoses(centre, List.of(batch.shared(), hidden));
    }

    private List<byte[]> packPoses(Cell centre, List<FrameBatch.Layer> layers) {
        ByteString frame = Wire.Poses.newBuilder()
                .setFrame(batch.frame())
                .setRevision(batch.map().revision())
                .build()
                .toByteString();
        var messages = new ArrayList<byte[]>();
        ByteString message = frame;
        for (FrameBatch.Layer layer : layers) {
            for (Cell cell : centre.view()) {
                for (ByteString part : layer.poses().getOrDefault(cell, List.of())) {
                    if (message.size() + part.size() > MAX_POSES_BYTES) {
                        messages.add(posesMessage(message));
                        message = frame;
                    }
                    message = message.concat(part);
                }
            }
        }
        messages.add(posesMessage(message));
        return messages;
    }

    private static byte[] posesMessage(ByteString poses) {
        return MessageEncoder.assemble(Wire.ServerMessage.POSES_FIELD_NUMBER, List.of(poses));
    }
}
