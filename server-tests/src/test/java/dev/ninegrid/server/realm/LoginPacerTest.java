package dev.ninegrid.server.realm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoginPacerTest {
    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final List<Integer> started = new ArrayList<>();
    private boolean pacing;
    private final LoginPacer pacer = new LoginPacer(channel.eventLoop(), () -> pacing);

    private void runOneSecond() {
        for (int step = 0; step < 100; step++) {
            channel.advanceTimeBy(10, TimeUnit.MILLISECONDS);
            channel.runScheduledPendingTasks();
        }
    }

    @Test
    void loginsTrickleWhilePacedAndAllStartInOrderAfterward() {
        channel.freezeTime();
        pacer.start(() -> started.add(0));
        assertEquals(List.of(0), started);

        pacing = true;
        IntStream.range(1, 300).forEach(login -> pacer.start(() -> started.add(login)));
        runOneSecond();
        assertEquals(21, started.size());

        pacing = false;
        pacer.start(() -> started.add(300));
        runOneSecond();
        assertEquals(IntStream.rangeClosed(0, 300).boxed().toList(), started);
    }
}
