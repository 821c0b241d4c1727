package dev.ninegrid.server.gate;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ArrayBackedMap;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.world.FrameRate;
import io.netty.util.collection.IntObjectMap;
import io.netty.util.concurrent.Ticker;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** This gate's connections that are in one zone, and that zone's clock as estimated from its frames. */
final class ZoneViewers {
    /** After 250 ms without a frame, a client suspects loss, and its probes cost far more than the datagrams saved. */
    private static final int MAX_FRAMES_IN_DATAGRAM = 4;

    final int zone;

    /** By connection id. */
    private final ArrayBackedMap<Integer, PlayerConnection> players = new ArrayBackedMap<>();

    private final FrameAssembler assembler = new FrameAssembler();
    private final Ticker ticker;
    private final int[] sendMicros = new int[FrameRate.PER_SECOND];
    private int nextTurn;
    private long lastFrame;
    private long lastFrameNanos;

    ZoneViewers(int zone, Ticker ticker) {
        this.zone = zone;
        this.ticker = ticker;
    }

    /** Returns the player's turn, which spreads shared writes evenly over the frames. */
    int add(int connectionId, PlayerConnection player) {
        players.put(connectionId, player);
        return nextTurn++;
    }

    void remove(int connectionId) {
        players.remove(connectionId);
    }

    int size() {
        return players.size();
    }

    /** Sends a frame to all. Returns the number of connections for which it was held back to share a later write. */
    int send(FrameBatch batch, int framesInWrite) {
        List<PlayerConnection> present = players.all();
        if (batch.frame() != lastFrame + 1) {
            present.forEach(player -> player.stream().missedFrame());
        }
        lastFrame = batch.frame();
        lastFrameNanos = ticker.nanoTime();
        assembler.begin(batch);
        // Sending to thousands takes most of a frame, and only those who await an answer would notice the wait.
        if (!batch.headers().isEmpty()) {
            for (IntObjectMap.PrimitiveEntry<Wire.Frame> header :
                    batch.headers().entries()) {
                PlayerConnection player = header.value().hasInput() ? players.get(header.key()) : null;
                if (player != null) {
                    player.send(assembler, header.value(), true);
                }
            }
        }
        int held = 0;
        for (int index = 0; index < present.size(); index++) {
            PlayerConnection player = present.get(index);
            Wire.Frame header = batch.headers().get(player.connectionId());
            if (header == null || !header.hasInput()) {
                boolean capped = framesInWrite > MAX_FRAMES_IN_DATAGRAM && player.getsFramesByUdp();
                boolean flush = (lastFrame + player.turn()) % (capped ? MAX_FRAMES_IN_DATAGRAM : framesInWrite) == 0;
                player.send(assembler, header, flush);
                held += flush ? 0 : 1;
            }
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
