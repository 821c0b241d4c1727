package dev.ninegrid.server.zone;

import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.world.Frames;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns a zone in this process: runs its frames on absolute deadlines, and its inbox in between. */
final class ZoneThread implements ZoneRunner {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneThread.class);

    /** Past this, inputs, actions and debug requests are dropped. All else in the inbox is bounded by the connections. */
    private static final int MAX_INBOX = 100_000;

    /** A zone that falls further behind gives up the lost time, where otherwise it runs frames back to back. */
    private static final Duration MAX_CATCH_UP = Duration.ofSeconds(1);

    private static final Duration STUCK = Duration.ofSeconds(2);

    private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
    private final Zone zone;
    private final Thread thread;
    private final ZoneThreads owner;
    private volatile long lastFrameNanos = System.nanoTime();
    private long namedAtFrameNanos;
    private boolean retired;

    ZoneThread(Function<Executor, Zone> maker, Consumer<Zone> firstTask, ZoneThreads owner) {
        this.owner = owner;
        zone = maker.apply(inbox::add);
        execute(firstTask);
        thread = new Thread(this::run, "zone-" + zone.id());
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, fault) -> owner.ended(this, fault));
    }

    void start() {
        thread.start();
    }

    @Override
    public void send(ZoneMessage message) {
        boolean droppable = message instanceof ZoneMessage.Inputs
                || message instanceof ZoneMessage.Knock
                || message instanceof ZoneMessage.Act
                || message instanceof ZoneMessage.Debug;
        if (!droppable || inbox.size() < MAX_INBOX) {
            inbox.add(() -> zone.receive(message));
        }
    }

    @Override
    public void execute(Consumer<Zone> task) {
        inbox.add(() -> task.accept(zone));
    }

    @Override
    public void retire() {
        inbox.add(() -> retired = true);
    }

    long lastFrameNanos() {
        return lastFrameNanos;
    }

    void nameStuckHandler() {
        zone.stuckFor(STUCK).filter(site -> namedAtFrameNanos != lastFrameNanos).ifPresent(site -> {
            namedAtFrameNanos = lastFrameNanos;
            var where = new Exception("It is here now");
            where.setStackTrace(thread.getStackTrace());
            LOG.error(
                    "The handler from {} has run for {} s, and its zone stands still until it returns",
                    site,
                    STUCK.toSeconds(),
                    where);
        });
    }

    private void run() {
        long deadline = System.nanoTime() + Frames.PERIOD.toNanos();
        serveInboxUntil(deadline);
        while (!retired) {
            long start = System.nanoTime();
            zone.tick(start - deadline, played -> {});
            long end = System.nanoTime();
            long late = end - deadline;
            lastFrameNanos = end;
            owner.count(end - start, late > Frames.PERIOD.toNanos());
            if (late > MAX_CATCH_UP.toNanos()) {
                LOG.warn("The world stood still for {} ms", TimeUnit.NANOSECONDS.toMillis(late));
                deadline += late;
            }
            deadline += Frames.PERIOD.toNanos();
            serveInboxUntil(deadline);
        }
        zone.stop();
        owner.ended(this, null);
    }

    // Even when the frame is overdue, what has come so far is served, or an overloaded zone would hear nobody.
    private void serveInboxUntil(long deadline) {
        int owed = inbox.size();
        do {
            try {
                Runnable task = inbox.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (task != null) {
                    zone.countMessage(inbox.size() + 1);
                    task.run();
                }
            } catch (InterruptedException ignored) {
                // Only a game's handler can have done that, and it must not end the zone.
            }
        } while (!retired && (--owed > 0 || deadline - System.nanoTime() > 0));
    }

    void awaitEnd(long deadlineNanos) {
        try {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
