package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import java.util.List;
import java.util.stream.Stream;

/** Explains the latest desync: where and how the replica differed from the server. */
public final class DesyncExplainer {
    private static final int DIFFERENCES_SHOWN = 4;

    private DesyncExplainer() {}

    public static UserMessage explain(List<Entry> entries) {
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
                    ? UserMessage.of("Nothing has been checked: state sync has no checksums. Switch to frame sync.")
                    : checksums == 1
                            ? UserMessage.of(
                                    "Nowhere: no desync has been found by the 1 checksum of the last two minutes.")
                            : UserMessage.of(
                                    "Nowhere: no desync has been found by the %,d checksums of the last two minutes.",
                                    checksums);
        }
        Tape.Desync desync = entries.get(index).getDesync();
        List<Entry> before = entries.subList(0, index);
        Cell cell = WorldCodec.decodeCell(desync.getCell());
        UserMessage failure = Journal.backward(before)
                .filter(entry -> entry.hasPlayed()
                        && entry.getPlayed().getNumber() < desync.getFrame()
                        && checkedCells(entry).anyMatch(cell::equals))
                .findFirst()
                .map(entry -> UserMessage.of(
                        "The checksum of cell %s matched in frame %d, and failed in frame %d.",
                        cell, entry.getPlayed().getNumber(), desync.getFrame()))
                .orElse(UserMessage.of("The checksum of cell %s failed in frame %d.", cell, desync.getFrame()));
        UserMessage injected = Journal.backward(before)
                .takeWhile(entry -> !entry.hasDesync())
                .filter(Entry::hasInjected)
                .findFirst()
                .map(entry -> UserMessageCodec.decode(entry.getInjected(), entry.getKeyedInjected()))
                .orElse(UserMessage.EMPTY);
        return UserMessage.sentences(
                failure, UserMessage.of("In frame %d, %s.", desync.getComparedAt(), differences(desync)), injected);
    }

    private static UserMessage differences(Tape.Desync desync) {
        int count = desync.getDifferencesCount();
        if (count == 0) {
            return UserMessage.of("later commands had already overwritten the fault");
        }
        UserMessage listed = UserMessage.join(
                "; ",
                UserMessageCodec.decode(
                        desync.getDifferencesList().subList(0, Math.min(count, DIFFERENCES_SHOWN)),
                        desync.getKeyedDifferencesList()));
        return count > DIFFERENCES_SHOWN
                ? UserMessage.of("%s; and %d more", listed, count - DIFFERENCES_SHOWN)
                : listed;
    }

    private static Stream<Cell> checkedCells(Entry entry) {
        return ReplayedWorld.parse(entry.getPlayed().getFrame()).getBlocksList().stream()
                .filter(Wire.Block::hasChecksum)
                .map(block -> new Cell(block.getCellX(), block.getCellY()));
    }
}
