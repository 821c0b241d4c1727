package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.world.FrameRate;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells on which way a click lost its time. Frames leave at a steady pace, so one that is held up shows against its neighbours.
 *
 * @param roundTrip the quickest at about that time
 * @param lateness of the click's frame, against the most punctual of its neighbours
 */
record NetworkDelayEstimate(long roundTrip, long lateness) {
    private static final long MARGIN_MICROS = 1_000_000;
    private static final long PERIOD_MICROS = Journal.micros(FrameRate.PERIOD.toNanos());
    private static final NetworkDelayEstimate UNKNOWN = new NetworkDelayEstimate(Long.MAX_VALUE, 0);

    static NetworkDelayEstimate around(List<Entry> entries, int click, Entry shown) {
        if (shown.getPlayed().getState()) {
            return UNKNOWN;
        }
        long from = entries.get(click).getAt() - MARGIN_MICROS;
        List<Entry> near = Stream.concat(
                        Journal.backward(entries.subList(0, click)).takeWhile(entry -> entry.getAt() >= from),
                        entries.subList(click, entries.size()).stream()
                                .takeWhile(entry -> entry.getAt() <= shown.getAt() + MARGIN_MICROS))
                .toList();
        return new NetworkDelayEstimate(
                near.stream()
                        .filter(Entry::hasLink)
                        .mapToLong(entry -> entry.getLink().getRoundTrip())
                        .min()
                        .orElse(Long.MAX_VALUE),
                near.stream()
                        .filter(Entry::hasPlayed)
                        .mapToLong(entry -> offsetOf(shown) - offsetOf(entry))
                        .max()
                        .orElse(0));
    }

    private static long offsetOf(Entry frame) {
        return frame.getAt() - frame.getPlayed().getWaited() - frame.getPlayed().getNumber() * PERIOD_MICROS;
    }

    /** Each way takes at least half the round trip. What the server itself added to the lateness is not the link's. */
    long wayDown(long bothWays, long heldByServer) {
        long least = Math.min(bothWays, roundTrip) / 2;
        return Math.min(bothWays - least, least + Math.max(0, lateness - heldByServer));
    }
}
