package dev.ninegrid.server.watchdog;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.netty.util.concurrent.DefaultEventExecutor;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventLoopCheckTest {
    private final DefaultEventExecutor loop = new DefaultEventExecutor();
    private final EventLoopCheck check = new EventLoopCheck("gate", loop);

    @AfterEach
    void stop() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }

    private List<HealthProblem.Severity> after(int seconds) {
        IntStream.range(1, seconds).forEach(second -> check.check());
        return check.check().stream().map(HealthProblem::severity).toList();
    }

    @Test
    void threadThatSticksFailsTheServerAndInTheEndStopsIt() {
        var release = new Semaphore(0);
        loop.execute(release::acquireUninterruptibly);

        assertEquals(List.of(), after(5));
        assertEquals(List.of(HealthProblem.Severity.FAILING), after(1));
        assertEquals(List.of(HealthProblem.Severity.FATAL), after(55));

        release.release();
        loop.submit(() -> {}).syncUninterruptibly();
        assertEquals(List.of(), after(1));
    }

    @Test
    void threadThatHasEndedStopsTheServer() {
        stop();

        assertEquals(List.of(HealthProblem.Severity.FATAL), after(1));
    }
}
