package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.world.FrameRate;
import java.util.List;
import java.util.stream.Stream;

/**
 * Splits a click's network time between the upstream and downstream directions. The server sends frames at a steady
 * rate, so a delayed one stands out against its neighbours.
 *
 * @param roundTrip the shortest round trip measured near the click
 * @param lateness how late the click's frame arrived, relative to the most punctual frame near it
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

    /**
     * The downstream delay. Each direction takes at least half the round trip, and time spent in the server is
     * excluded.
     */
    long wayDown(long bothWays, long heldByServer) {
        long least = Math.min(bothWays, roundTrip) / 2;
        return Math.min(bothWays - least, least + Math.max(0, lateness - heldByServer));
    }
}
