package dev.ninegrid.launcher.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class QueuedLogTest {
    @Test
    void logThatNobodyReadsHoldsUpNoCallerAndSaysWhatItHasDropped() throws Exception {
        var blocked = new CountDownLatch(1);
        var reader = new Semaphore(0);
        var read = new LinkedBlockingQueue<String>();
        var pipe = new AppenderBase<ILoggingEvent>() {
            @Override
            protected void append(ILoggingEvent line) {
                blocked.countDown();
                reader.acquireUninterruptibly();
                read.add(line.getFormattedMessage());
            }
        };
        pipe.start();
        var logger = (Logger) LoggerFactory.getLogger(QueuedLogTest.class);
        logger.setAdditive(false);

        try (var log = new QueuedLog(logger, pipe)) {
            logger.error("First");
            blocked.await();
            IntStream.range(0, QueuedLog.MAX_LINES + 3).forEach(line -> logger.error("Line {}", line));
            assertEquals(
                    List.of(0, 0, 0, 0, 1),
                    IntStream.range(0, 5).mapToObj(second -> log.check().size()).toList());

            reader.release(2 * QueuedLog.MAX_LINES);
            assertEquals("First", read.take());
            for (int line = 0; line < QueuedLog.MAX_LINES; line++) {
                assertEquals("Line " + line, read.take());
            }
            assertTrue(read.take().startsWith("3 lines are missing"));
            assertEquals(List.of(), log.check());
        }
    }
}
