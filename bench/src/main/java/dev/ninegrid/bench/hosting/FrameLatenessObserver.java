package dev.ninegrid.bench.hosting;

import dev.ninegrid.bench.harness.NinegridLoadClient;
import dev.ninegrid.bench.harness.ServerTarget;
import dev.ninegrid.world.FrameRate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A player that records how late each frame arrives, relative to the schedule set by the earliest frame. */
final class FrameLatenessObserver extends AreaWalkBehavior {
    private final NinegridLoadClient player;
    private final List<Long> offsets = new ArrayList<>();
    private long promptest = Long.MAX_VALUE;
    private long lastFrame;
    private long missed;

    FrameLatenessObserver(ServerTarget target) {
        super(TOWN_SQUARE, 0);
        player = new NinegridLoadClient(target, "Bystander", "", this);
        player.join().join();
    }

    @Override
    public synchronized void sawFrame(long frame) {
        long offset = System.nanoTime() - frame * FrameRate.PERIOD.toNanos();
        missed += lastFrame == 0 ? 0 : frame - lastFrame - 1;
        lastFrame = frame;
        promptest = Math.min(promptest, offset);
        offsets.add(offset);
    }

    /** As table cells, for the frames since the last call: median, 99th percentile and worst in ms, and frames missed. */
    synchronized String takeLateness() throws IOException {
        if (!player.isConnected()) {
            throw new IOException("The bystander was disconnected.");
        }
        double[] late = offsets.stream()
                .sorted()
                .mapToDouble(offset -> (offset - promptest) / 1e6)
                .toArray();
        String cells = String.format(
                Locale.ROOT,
                "%.1f | %.1f | %.1f | %d",
                late[late.length / 2],
                late[late.length * 99 / 100],
                late[late.length - 1],
                missed);
        offsets.clear();
        missed = 0;
        return cells;
    }
}
