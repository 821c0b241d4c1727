package dev.ninegrid.server.game.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Game;
import dev.ninegrid.game.GameException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HandlerDispatcherTest {
    private final List<String> complaints = new ArrayList<>();
    private long nanos;
    private long classes;
    private final HandlerDispatcher dispatcher = new HandlerDispatcher(
            RuleSet::none, () -> "Here", (message, cause) -> complaints.add(message), () -> nanos, () -> classes);

    private void call(int millis) {
        dispatcher.run(
                new Handler<Integer>(
                        new HandlerId("event Frame", "Slow.java:7", true), time -> nanos += time * 1_000_000L),
                millis,
                () -> "Frame",
                null);
    }

    @Test
    void handlerIsNamedWhenItIsSlowTwiceRunningAndThenNotAgainForAWhile() {
        IntStream.of(30, 1, 30, 1).forEach(this::call);
        assertEquals(List.of(), complaints);

        IntStream.of(30, 35, 30, 30).forEach(this::call);
        assertEquals(
                List.of(
                        "Here: the handler of Frame from Slow.java:7 took 35 ms, and a frame has 40. Move slow work to zone.async."),
                complaints);
    }

    @Test
    void oneVerySlowCallIsEnough() {
        call(300);

        assertEquals(1, complaints.size());
    }

    @Test
    void timeSpentLoadingClassesIsNotTheHandlers() {
        dispatcher.run(
                new Handler<Integer>(new HandlerId("event Frame", "Cold.java:3", true), count -> {
                    classes += count;
                    nanos += 600_000_000L;
                }),
                150,
                () -> "ZoneStarted",
                null);

        assertEquals(List.of(), complaints);
    }

    @Test
    void exceptionThatCannotBePrintedIsStillReported() {
        var printing = new HandlerDispatcher(
                RuleSet::none, () -> "Here", (message, cause) -> complaints.add(cause.getMessage()), () -> 0, () -> 0);

        printing.run(
                new Handler<Integer>(new HandlerId("event Frame", "Odd.java:1", true), unused -> {
                    throw new RuntimeException() {
                        @Override
                        public String getMessage() {
                            throw new UnsupportedOperationException();
                        }
                    };
                }),
                0,
                () -> "Frame",
                null);

        assertLinesMatch(List.of("Its exception cannot be printed.*"), complaints);
    }

    @Test
    void defineThatHangsIsGivenUpAndNamed() {
        var never = new Semaphore(0);

        String message = assertThrows(
                        GameException.class,
                        () -> RuleSet.of(List.<Game>of(rules -> never.acquireUninterruptibly()), Duration.ofMillis(1)))
                .getMessage();

        assertTrue(message.contains(".define has not returned"), message);
        never.release();
    }
}
