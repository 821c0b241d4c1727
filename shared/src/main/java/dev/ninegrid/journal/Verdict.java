package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.FrameSteps;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.world.Block;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Checksum;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What playing a whole recording again has shown.
 *
 * @param unchecked the frames that were recorded in state sync, which has no checksums
 * @param desyncs those that the client met at the time
 * @param missingFiles of the maps and the art
 */
public record Verdict(long frames, long checksums, long unchecked, long desyncs, int missingFiles) {
    /** Throws at the first checksum that fails, or if the file is damaged. */
    public static Verdict on(Recording recording) throws IOException {
        var judge = new Judge(recording);
        recording.read(recording.start(), recording.end(), judge);
        Optional<String> damage = recording.damage();
        if (damage.isPresent()) {
            throw new RecordingException(damage.get());
        }
        return new Verdict(judge.frames, judge.checksums, judge.unchecked, judge.desyncs, judge.missing.size());
    }

    private static final class Judge implements Recording.Reader {
        private final Recording recording;
        private final Reel reel = new Reel();
        final Set<ByteString> missing = new HashSet<>();
        long frames;
        long checksums;
        long unchecked;
        long desyncs;

        Judge(Recording recording) {
            this.recording = recording;
        }

        @Override
        public void take(Entry entry) throws RecordingException {
            desyncs += entry.hasDesync() ? 1 : 0;
            if (frames > 0
                    && entry.hasPlayed()
                    && entry.getPlayed().getIndex() != reel.played().getIndex() + 1) {
                throw new RecordingException("%s is damaged: frames are missing after frame %d. Copy it again."
                        .formatted(recording.file(), reel.number()));
            }
            Journal.filesOf(entry).filter(recording::lacks).forEach(missing::add);
            if (!reel.take(entry)) {
                return;
            }
            frames++;
            unchecked += reel.played().getState() ? 1 : 0;
            List<Block> due = reel.blocks().stream()
                    .filter(block -> block.checksum().isPresent())
                    .toList();
            Map<Cell, List<Unit>> cells =
                    due.isEmpty() ? Map.of() : FrameSteps.byCell(reel.units().values());
            for (Block block : due) {
                if (Checksum.of(cells.getOrDefault(block.cell(), List.of()))
                        != block.checksum().getAsInt()) {
                    throw new RecordingException(
                            "%s: the checksum of cell %s fails in frame %d. The file has been altered, or this Ninegrid steps differently from the one that made it."
                                    .formatted(recording.file(), block.cell(), reel.number()));
                }
                checksums++;
            }
        }
    }
}
