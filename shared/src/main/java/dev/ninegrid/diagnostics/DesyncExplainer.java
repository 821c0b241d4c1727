package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains the latest desync: where and how the replica differed from the server. */
public final class DesyncExplainer {
    private static final int DIFFERENCES_SHOWN = 4;

    private DesyncExplainer() {}

    public static String explain(List<Entry> entries) {
        int index = entries.size() - 1;
        while (index >= 0 && !entries.get(index).hasDesync()) {
            index--;
        }
        if (index < 0) {
            long checksums = entries.stream()
                    .filter(Entry::hasPlayed)
                    .flatMap(DesyncExplainer::checkedCells)
                    .count();
            return checksums == 0
                    ? "Nothing has been checked: state sync has no checksums. Switch to frame sync."
                    : "Nowhere: no desync has been found by the " + DebugText.count(checksums, "checksum")
                            + " of the last two minutes.";
        }
        Tape.Desync desync = entries.get(index).getDesync();
        List<Entry> before = entries.subList(0, index);
        Cell cell = WorldCodec.decodeCell(desync.getCell());
        String agreed = Journal.backward(before)
                .filter(entry -> entry.hasPlayed()
                        && entry.getPlayed().getNumber() < desync.getFrame()
                        && checkedCells(entry).anyMatch(cell::equals))
                .findFirst()
                .map(entry -> " matched in frame " + entry.getPlayed().getNumber() + ", and")
                .orElse("");
        String injected = Journal.backward(before)
                .takeWhile(entry -> !entry.hasDesync())
                .filter(Entry::hasInjected)
                .findFirst()
                .map(entry -> " " + entry.getInjected())
                .orElse("");
        return PlayerText.clean("The checksum of cell %s%s failed in frame %d. In frame %d, %s.%s"
                .formatted(cell, agreed, desync.getFrame(), desync.getComparedAt(), differences(desync), injected));
    }

    private static String differences(Tape.Desync desync) {
        int count = desync.getDifferencesCount();
        return count == 0
                ? "later commands had already overwritten the fault"
                : desync.getDifferencesList().stream()
                        .limit(DIFFERENCES_SHOWN)
                        .collect(Collectors.joining(
                                "; ",
                                "",
                                count > DIFFERENCES_SHOWN ? "; and " + (count - DIFFERENCES_SHOWN) + " more" : ""));
    }

    private static Stream<Cell> checkedCells(Entry entry) {
        return ReplayedWorld.parse(entry.getPlayed().getFrame()).getBlocksList().stream()
                .filter(Wire.Block::hasChecksum)
                .map(block -> new Cell(block.getCellX(), block.getCellY()));
    }
}
