package dev.ninegrid.launcher.service;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.ninegrid.server.watchdog.HealthCheck;
import dev.ninegrid.server.watchdog.HealthProblem;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;

/**
 * Writes a service's log on its own thread, so that a pipe or terminal that nobody reads cannot block the game.
 *
 * <p>Logback's asynchronous appender is not used, because it drops lines silently, and its thread dies when the heap is
 * full, which loses the most important message.
 */
final class QueuedLog extends UnsynchronizedAppenderBase<ILoggingEvent> implements HealthCheck, AutoCloseable {
    static final int MAX_LINES = 10_000;

    private static final Duration TIME_TO_FLUSH = Duration.ofSeconds(1);
    private static final Duration POLL = Duration.ofMillis(50);
    private static final int SECONDS_UNTIL_BLOCKED = 5;

    private final Logger logger;
    private final Appender<ILoggingEvent> target;
    private final BlockingQueue<ILoggingEvent> lines = new ArrayBlockingQueue<>(MAX_LINES);
    private final Thread writer = new Thread(this::write, "log");
    private final AtomicLong written = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();
    private volatile boolean writing;
    private volatile boolean closed;
    private long writtenAtLastCheck;
    private int secondsBlocked;

    /** Replaces the root logger's standard error appender until it is closed. */
    static QueuedLog open() {
        var root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        return new QueuedLog(root, Objects.requireNonNull(root.getAppender("stderr")));
    }

    QueuedLog(Logger logger, Appender<ILoggingEvent> target) {
        this.logger = logger;
        this.target = target;
        setContext(logger.getLoggerContext());
        start();
        writer.setDaemon(true);
        writer.start();
        logger.addAppender(this);
        logger.detachAppender(target);
    }

    @Override
    protected void append(ILoggingEvent line) {
        // Format the message now, since the calling thread may change its arguments later.
        line.prepareForDeferredProcessing();
        if (!lines.offer(line)) {
            dropped.incrementAndGet();
        }
    }

    private void write() {
        while (!closed || !lines.isEmpty()) {
            try {
                ILoggingEvent line = lines.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
                if (line != null) {
                    writing = true;
                    target.doAppend(line);
                    written.incrementAndGet();
                } else if (dropped.get() > 0) {
                    logger.warn(
                            "{} lines are missing from this log, since it was not being read.", dropped.getAndSet(0));
                }
            } catch (InterruptedException | OutOfMemoryError | LinkageError lineIsLost) {
                // The next line may still be written.
            }
            writing = false;
        }
    }

    @Override
    public List<HealthProblem> check() {
        long now = written.get();
        secondsBlocked = writing && now == writtenAtLastCheck ? secondsBlocked + 1 : 0;
        writtenAtLastCheck = now;
        return secondsBlocked < SECONDS_UNTIL_BLOCKED
                ? List.of()
                : List.of(
                        HealthProblem.failing(
                                this,
                                "The server's log is blocked, so lines may be lost. Read its standard error, or send that to a file."));
    }

    /** Waits briefly for the queued lines to be written. */
    @Override
    public void close() {
        closed = true;
        try {
            writer.join(TIME_TO_FLUSH.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!writer.isAlive() && logger.detachAppender(this)) {
            logger.addAppender(target);
        }
    }
}
