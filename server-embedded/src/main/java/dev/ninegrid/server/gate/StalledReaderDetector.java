package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;

/**
 * Detects a client that still writes but no longer reads. Socket buffers would hide that for many minutes, so this uses
 * the count of received pongs that the client reports in each ping.
 */
final class StalledReaderDetector {
    /** Longer than any stall that the connection could otherwise survive, plus the time between pings. */
    private static final Duration TIMEOUT = Protocol.SILENCE_LIMIT.plus(Protocol.PING_PERIOD.multipliedBy(2));

    private final Ticker ticker;
    private int pongsSent;
    private int pongsHeard;
    private long progressAtNanos;

    StalledReaderDetector(Ticker ticker) {
        this.ticker = ticker;
    }

    /** Call for each ping over TCP, before its pong goes out. */
    boolean stillReads(Wire.Ping ping) {
        int heard = Math.min(pongsSent, ping.getPongsHeard());
        if (heard > pongsHeard || heard == pongsSent) {
            pongsHeard = heard;
            progressAtNanos = ticker.nanoTime();
        }
        pongsSent++;
        return ticker.nanoTime() - progressAtNanos < TIMEOUT.toNanos();
    }
}
