package dev.ninegrid.server.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefereeTest {
    private final List<String> complaints = new ArrayList<>();
    private long nanos;
    private final Referee referee =
            new Referee(Rulebook::none, () -> "Here", (message, cause) -> complaints.add(message), () -> nanos);

    private void call(int millis) {
        referee.run(
                new Handler<Integer>("Slow.java:7", time -> nanos += time * 1_000_000L), millis, () -> "Frame", null);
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
    void handlerThatHasNotReturnedCanBeNamed() {
        var stuck = new ArrayList<Optional<String>>();
        referee.run(
                new Handler<Integer>("Stuck.java:3", unused -> {
                    stuck.add(referee.stuckFor(Duration.ofSeconds(2)));
                    nanos += Duration.ofSeconds(3).toNanos();
                    stuck.add(referee.stuckFor(Duration.ofSeconds(2)));
                }),
                0,
                () -> "Frame",
                null);

        assertEquals(List.of(Optional.empty(), Optional.of("Stuck.java:3")), stuck);
    }
}
