package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.net.DatagramCipher;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Assembles each viewer's length-delimited frame message from the encoded blocks of a zone's batches. Its buffers are
 * reused, so a message is valid only until the next call.
 */
final class FrameAssembler {
    /** Leaves room for the datagram's encryption overhead, and for the tag and length of the message's one field. */
    private static final int MAX_POSES_BYTES = Protocol.MAX_DATAGRAM_BYTES - DatagramCipher.SERVER_OVERHEAD - 3;

    private static final int BATCHES_BETWEEN_SWEEPS = 10 * FrameRate.PER_SECOND;

    private final Map<Cell, SharedView> views = new HashMap<>();
    private final MessageBuffer personal = new MessageBuffer();
    private final MessageBuffer packed = new MessageBuffer();
    private @Nullable FrameBatch batch;
    private long batchNumber;

    void begin(FrameBatch next) {
        if (batchNumber % BATCHES_BETWEEN_SWEEPS == 0) {
            views.values().removeIf(view -> view.batchNumber != batchNumber);
        }
        batch = next;
        batchNumber++;
    }

    FrameBatch batch() {
        return Objects.requireNonNull(batch);
    }

    SharedView viewAround(Cell centre) {
        return views.computeIfAbsent(centre, SharedView::new);
    }

    /**
     * Returns an empty buffer if state sync has nothing to send.
     *
     * @param hidden the hidden units in this client's view, or null if there are none
     * @param previous the view in the frame before, or null if the client needs a whole new view
     */
    MessageBuffer messageFor(
            SyncStream feed,
            Wire.@Nullable Frame header,
            FrameBatch.@Nullable Layer hidden,
            @Nullable SharedView previous,
            SharedView view) {
        view.useFor(batchNumber);
        if (header != null || hidden != null) {
            Wire.Frame own = Objects.requireNonNullElse(header, Wire.Frame.getDefaultInstance());
            assemble(personal, feed, own, hidden, previous == null ? null : previous.centre, view);
            return personal;
        }
        MessageBuffer shared = view.buffer(feed);
        if (view.claim(feed)) {
            assemble(shared, feed, Wire.Frame.getDefaultInstance(), null, view.centre, view);
        }
        return shared;
    }

    private void assemble(
            MessageBuffer message,
            SyncStream feed,
            Wire.Frame header,
            FrameBatch.@Nullable Layer hidden,
            @Nullable Cell previous,
            SharedView view) {
        boolean hasHeader = header.getSerializedSize() > 0;
        MessageBuffer cells = feed == SyncStream.FRAMES && hasHeader ? packed : message;
        message.clear();
        cells.clear();
        for (Cell cell : view.cells) {
            if (previous != null && previous.sees(cell)) {
                if (feed == SyncStream.FRAMES) {
                    addBlocks(cells, cell, hidden, previous, view.centre);
                } else {
                    addStateBlocks(cells, cell, hidden);
                }
            }
        }
        if (header.hasCentre()) {
            addSnapshots(cells, feed, hidden, header.hasEpoch() ? null : previous, view);
        }
        if (hasHeader) {
            message.append(header.toByteString());
        }
        if (feed == SyncStream.STATE) {
            if (message.length() == 0) {
                return;
            }
            message.append(frameNumber());
            message.wrapInField(Wire.ServerMessage.STATE_FIELD_NUMBER);
        } else if (hasHeader) {
            if (header.hasEpoch()) {
                message.append(frameNumber());
            }
            if (packed.length() > 0) {
                packed.wrapInField(Wire.Frame.PACKED_FIELD_NUMBER);
                message.append(packed);
            }
            message.wrapInField(Wire.ServerMessage.FRAME_FIELD_NUMBER);
        } else {
            message.wrapInField(Wire.ServerMessage.PACKED_FRAME_FIELD_NUMBER);
        }
        message.prependLength();
    }

    private ByteString frameNumber() {
        return Wire.Frame.newBuilder().setNumber(batch().frame()).build().toByteString();
    }

    /** @param known the centre of the cells that need no snapshot, if any */
    private void addSnapshots(
            MessageBuffer parts,
            SyncStream feed,
            FrameBatch.@Nullable Layer hidden,
            @Nullable Cell known,
            SharedView view) {
        Map<Cell, ByteString> snapshots = batch().shared().snapshotsFor(feed);
        Map<Cell, ByteString> withHidden = hidden == null ? Map.of() : hidden.snapshotsFor(feed);
        for (Cell cell : view.cells) {
            if (known == null || !known.sees(cell)) {
                parts.append(withHidden.getOrDefault(cell, snapshots.getOrDefault(cell, ByteString.EMPTY)));
            }
        }
    }

    private void addBlocks(
            MessageBuffer parts, Cell cell, FrameBatch.@Nullable Layer hidden, Cell previous, Cell centre) {
        FrameBatch.PackedBlock shared = batch().shared().blocks().get(cell);
        FrameBatch.PackedBlock own = hidden == null ? null : hidden.blocks().get(cell);
        ByteString checksum = ByteString.EMPTY;
        if (shared != null) {
            addEvents(parts, shared, previous, centre);
            checksum = shared.checksum();
        }
        if (own != null) {
            addEvents(parts, own, previous, centre);
            checksum = own.checksum();
        }
        if (!checksum.isEmpty()) {
            parts.append(checksum);
        }
    }

    private static void addEvents(MessageBuffer parts, FrameBatch.PackedBlock block, Cell previous, Cell centre) {
        parts.append(block.common());
        for (int index = 0; index < block.entrants().size(); index++) {
            FrameBatch.CellArrival entrant = block.entrants().get(index);
            if (!previous.sees(entrant.from()) || !centre.sees(entrant.from())) {
                parts.append(entrant.arrival());
            }
        }
    }

    private void addStateBlocks(MessageBuffer parts, Cell cell, FrameBatch.@Nullable Layer hidden) {
        parts.append(batch().shared().stateBlocks().getOrDefault(cell, ByteString.EMPTY));
        if (hidden != null) {
            parts.append(hidden.stateBlocks().getOrDefault(cell, ByteString.EMPTY));
        }
    }

    /** State sync's snapshot, as messages that each fit a datagram. There is one even if nothing moves. */
    List<byte[]> poses(SharedView view, FrameBatch.@Nullable Layer hidden) {
        if (hidden != null) {
            return packPoses(view, List.of(batch().shared(), hidden));
        }
        view.useFor(batchNumber);
        if (view.poses == null) {
            view.poses = packPoses(view, List.of(batch().shared()));
        }
        return view.poses;
    }

    private List<byte[]> packPoses(SharedView view, List<FrameBatch.Layer> layers) {
        ByteString frame = Wire.Poses.newBuilder()
                .setFrame(batch().frame())
                .setRevision(batch().map().revision())
                .build()
                .toByteString();
        var messages = new ArrayList<byte[]>();
        ByteString message = frame;
        for (FrameBatch.Layer layer : layers) {
            for (Cell cell : view.cells) {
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
