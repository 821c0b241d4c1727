package dev.ninegrid.client.replay;

import dev.ninegrid.client.Correction;
import dev.ninegrid.client.Corrections;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.journal.CellLoadCounter;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reconstructs a client's statistics at one position in a recording, from the entries before and after it. */
record ReplayStatistics(List<Entry> past, List<Entry> ahead, long now) {
    private static final int PLAYED_SHOWN = 13;
    private static final int DEPTHS_SHOWN = 10 * FrameRate.PER_SECOND;
    private static final long PERIOD = Journal.micros(FrameRate.PERIOD.toNanos());

    Tape.Link link() {
        return Journal.backward(past)
                .filter(Entry::hasLink)
                .findFirst()
                .map(Entry::getLink)
                .orElse(Tape.Link.getDefaultInstance());
    }

    ClientStats stats(long frames) {
        Tape.Link link = link();
        return new ClientStats(
                frames,
                link.getChecksums(),
                link.getDesyncs(),
                false,
                sum(link.getBytesInMap()),
                sum(link.getBytesOutMap()),
                JournalCodec.duration(link.getRoundTrip()));
    }

    private static long sum(Map<String, Long> bytes) {
        return bytes.values().stream().mapToLong(Long::longValue).sum();
    }

    Corrections corrections() {
        List<Correction> found = past.stream()
                .filter(Entry::hasCorrection)
                .map(entry -> JournalCodec.decode(entry.getCorrection()))
                .toList();
        long earlier = past.stream()
                .filter(Entry::hasLink)
                .findFirst()
                .map(entry -> entry.getLink().getChecks())
                .orElse(0L);
        return new Corrections(link().getChecks() - earlier, found.size(), found);
    }

    FrameQueueStatus frameQueue() {
        List<Entry> played = past.stream().filter(Entry::hasPlayed).toList();
        List<Entry> queued = ahead.stream()
                .filter(entry -> entry.hasPlayed() && arrivalOf(entry) <= now)
                .toList();
        var depths = new int[DEPTHS_SHOWN];
        for (Entry entry : Stream.concat(played.stream(), queued.stream()).toList()) {
            for (long ago = Math.max(0, (now - entry.getAt()) / PERIOD);
                    ago <= (now - arrivalOf(entry)) / PERIOD && ago < DEPTHS_SHOWN;
                    ago++) {
                depths[DEPTHS_SHOWN - 1 - (int) ago]++;
            }
        }
        Entry last = played.get(played.size() - 1);
        int lasts = Math.max(1, last.getPlayed().getLasts());
        return new FrameQueueStatus(
                queued.stream().map(ReplayStatistics::entryOf).toList(),
                played.stream()
                        .skip(Math.max(0, played.size() - PLAYED_SHOWN))
                        .map(ReplayStatistics::entryOf)
                        .toList(),
                link().getTargetDepth(),
                now - last.getAt() > 2L * lasts ? 0 : (double) PERIOD / lasts,
                JournalCodec.duration(link().getJitter()),
                0,
                Arrays.stream(depths).boxed().toList());
    }

    private static long arrivalOf(Entry entry) {
        return entry.getAt() - entry.getPlayed().getWaited();
    }

    private static FrameQueueStatus.QueuedFrame entryOf(Entry entry) {
        return new FrameQueueStatus.QueuedFrame(
                entry.getPlayed().getNumber(),
                blocksOf(entry).mapToInt(Wire.Block::getCommandsCount).sum(),
                JournalCodec.decode(entry.getPlayed().getDelivery()));
    }

    private static Stream<Wire.Block> blocksOf(Entry entry) {
        return ReplayedWorld.parse(entry.getPlayed().getFrame()).getBlocksList().stream();
    }

    Wire.ZoneReport report(ReplayedWorld replayed) {
        var report = Wire.ZoneReport.newBuilder().setFrame(replayed.number());
        CellLoadCounter.addTo(
                report,
                replayed.units().values(),
                Journal.backward(past)
                        .filter(Entry::hasPlayed)
                        .limit(FrameRate.PER_SECOND)
                        .flatMap(ReplayStatistics::blocksOf));
        replayed.units().values().stream()
                .filter(Unit::isPlayer)
                .forEach(unit -> report.addClientsBuilder().setUnit(unit.id()).setName(unit.name()));
        return report.build();
    }
}
