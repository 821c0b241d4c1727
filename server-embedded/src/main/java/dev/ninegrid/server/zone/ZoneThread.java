package dev.ninegrid.server.zone;

import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.world.Frames;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns a zone in this process: runs its frames on absolute deadlines, and its inbox in between. */
public final class ZoneThread implements ZoneLink, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneThread.class);

    /** Past this, inputs and debug requests are dropped. All else in the inbox is bounded by the connections. */
    private static final int MAX_INBOX = 100_000;

    /** A zone that falls further behind gives up the lost time, where otherwise it runs frames back to back. */
    private static final Duration MAX_CATCH_UP = Duration.ofSeconds(1);

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);

    private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
    private final Zone zone;
    private final Thread thread;
    private volatile Pulse pulse = new Pulse(0, 0, 0, System.nanoTime());

    /** A frame is late if it ended more than a frame's time after it was due. */
    public record Pulse(long frames, long lateFrames, long workNanos, long lastFrameNanos) {}

    /** @param onFault told, on the zone's thread, of an error that has stopped the zone */
    public ZoneThread(Terrain terrain, Zone.Parts parts, Consumer<Throwable> onFault) {
        zone = new Zone(terrain, parts, inbox::add);
        thread = new Thread(this::run, "zone");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, fault) -> onFault.accept(fault));
    }

    public void start() {
        thread.start();
    }

    @Override
    public void send(ZoneMessage message) {
        boolean droppable = message instanceof ZoneMessage.Inputs
                || message instanceof ZoneMessage.Knock
                || message instanceof ZoneMessage.Debug;
        if (!droppable || inbox.size() < MAX_INBOX) {
            inbox.add(() -> zone.receive(message));
        }
    }

    public void changeTerrain(Terrain terrain) {
        inbox.add(() -> zone.changeTerrain(terrain));
    }

    public Pulse pulse() {
        return pulse;
    }

    private void run() {
        long deadline = System.nanoTime();
        try {
            while (true) {
                deadline += Frames.PERIOD.toNanos();
                serveInboxUntil(deadline);
                long start = System.nanoTime();
                zone.runFrame();
                long end = System.nanoTime();
                long late = end - deadline;
                Pulse before = pulse;
                pulse = new Pulse(
                        zone.frame(),
                        before.lateFrames() + (late > Frames.PERIOD.toNanos() ? 1 : 0),
                        before.workNanos() + end - start,
                        end);
                if (late > MAX_CATCH_UP.toNanos()) {
                    LOG.warn("The world stood still for {} ms", TimeUnit.NANOSECONDS.toMillis(late));
                    deadline += late;
                }
            }
        } catch (InterruptedException closed) {
            zone.stop();
            Thread.currentThread().interrupt();
        }
    }

    // Even when the frame is overdue, what has come so far is served, or an overloaded zone would hear nobody.
    private void serveInboxUntil(long deadline) throws InterruptedException {
        int owed = inbox.size();
        do {
            Runnable task = inbox.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (task != null) {
                task.run();
            }
        } while (--owed > 0 || deadline - System.nanoTime() > 0);
    }

    /** Returns once no more frames will run, and the saver has every player. */
    @Override
    public void close() {
        if (Thread.currentThread() != thread) {
            thread.interrupt();
            try {
                thread.join(STOP_PATIENCE.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
