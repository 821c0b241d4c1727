package dev.ninegrid.server.gate;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.server.link.ArrayBackedMap;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.world.FrameRate;
import io.netty.util.concurrent.Ticker;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** This gate's connections that are in one zone, and that zone's clock as estimated from its frames. */
final class ZoneViewers {
    final int zone;
    final ArrayBackedMap<PlayerConnection, PlayerConnection> players = new ArrayBackedMap<>();

    private final Ticker ticker;
    private final int[] sendMicros = new int[FrameRate.PER_SECOND];
    private long lastFrame;
    private long lastFrameNanos;

    ZoneViewers(int zone, Ticker ticker) {
        this.zone = zone;
        this.ticker = ticker;
    }

    /** Sends a frame to all. Returns the number of connections for which it was held back to share a later write. */
    int send(FrameBatch batch, int framesInWrite) {
        List<PlayerConnection> present = players.all();
        if (batch.frame() != lastFrame + 1) {
            present.forEach(player -> player.stream().missedFrame());
        }
        lastFrame = batch.frame();
        lastFrameNanos = ticker.nanoTime();
        int held = 0;
        var frame = new FrameAssembler(batch);
        for (PlayerConnection player : present) {
            held += player.send(frame, framesInWrite) ? 1 : 0;
        }
        sendMicros[(int) (lastFrame % sendMicros.length)] = Journal.shortMicros(ticker.nanoTime() - lastFrameNanos);
        return held;
    }

    /** How long one of the last second's frames took to send. */
    int sendMicrosOf(long frame) {
        return sendMicros[(int) (frame % sendMicros.length)];
    }

    /** The zone's time since frame 0, or 0 before its first frame. It stops while the zone sends no frames. */
    long clockMicros() {
        long period = FrameRate.PERIOD.toNanos();
        return lastFrame == 0
                ? 0
                : TimeUnit.NANOSECONDS.toMicros(
                        lastFrame * period + Math.min(period, ticker.nanoTime() - lastFrameNanos));
    }
}
