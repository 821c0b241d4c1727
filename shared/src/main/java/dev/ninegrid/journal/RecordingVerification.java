package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.CellChecksum;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The result of replaying a whole recording and verifying its checksums.
 *
 * @param unchecked the frames that were recorded in state sync, which has no checksums
 * @param desyncs the desyncs that the client detected while recording
 * @param missingFiles how many map and art files the recording lacks
 */
public record RecordingVerification(long frames, long checksums, long unchecked, long desyncs, int missingFiles) {
    /** Throws at the first checksum that fails, or if the file is damaged. */
    public static RecordingVerification verify(Recording recording) throws IOException {
        var verifier = new Verifier(recording);
        recording.read(recording.start(), recording.end(), verifier);
        Optional<UserMessage> damage = recording.damage();
        if (damage.isPresent()) {
            throw new RecordingException(damage.get());
        }
        return new RecordingVerification(
                verifier.frames, verifier.checksums, verifier.unchecked, verifier.desyncs, verifier.missing.size());
    }

    private static final class Verifier implements Recording.EntryConsumer {
        private final Recording recording;
        private final ReplayedWorld replayed = new ReplayedWorld();
        final Set<ByteString> missing = new HashSet<>();
        long frames;
        long checksums;
        long unchecked;
        long desyncs;

        Verifier(Recording recording) {
            this.recording = recording;
        }

        @Override
        public void take(Entry entry) throws RecordingException {
            desyncs += entry.hasDesync() ? 1 : 0;
            if (frames > 0
                    && entry.hasPlayed()
                    && entry.getPlayed().getIndex() != replayed.played().getIndex() + 1) {
                throw new RecordingException("%s is damaged: frames are missing after frame %d. Copy it again."
                        .formatted(recording.file(), replayed.number()));
            }
            Journal.filesOf(entry).filter(recording::lacks).forEach(missing::add);
            if (!replayed.take(entry)) {
                return;
            }
            frames++;
            unchecked += replayed.played().getState() ? 1 : 0;
            List<CellBlock> due = replayed.blocks().stream()
                    .filter(block -> block.checksum().isPresent())
                    .toList();
            Map<Cell, List<Unit>> cells = due.isEmpty()
                    ? Map.of()
                    : FrameStepper.byCell(replayed.units().values());
            for (CellBlock block : due) {
                if (CellChecksum.of(cells.getOrDefault(block.cell(), List.of()))
                        != block.checksum().getAsInt()) {
                    throw new RecordingException(
                            "%s: the checksum of cell %s fails in frame %d. The file has been altered, or this Ninegrid steps differently from the one that made it."
                                    .formatted(recording.file(), block.cell(), replayed.number()));
                }
                checksums++;
            }
        }
    }
}
