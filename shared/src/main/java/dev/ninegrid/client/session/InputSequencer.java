package dev.ninegrid.client.session;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.move.UnitMover;
import dev.ninegrid.world.FrameRate;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;

/** Numbers a player's intents in the order in which any threads give them, and keeps steering alive. */
final class InputSequencer {
    /** A third of the steering lease, so that two renewals in a row can be late before the unit stops. */
    private static final long RENEWAL_NANOS = UnitMover.LEASE_FRAMES / 3 * FrameRate.PERIOD.toNanos();

    private final EventExecutor loop;
    private final Executor queue;
    private final ObjLongConsumer<Input> taker;
    private int last;
    private int lastWay;

    /**
     * Numbers from 1.
     *
     * @param queue runs a task on the loop while the connection lasts
     * @param taker gets each input, and when it was given
     */
    InputSequencer(EventExecutor loop, Executor queue, ObjLongConsumer<Input> taker) {
        this.loop = loop;
        this.queue = queue;
        this.taker = taker;
    }

    synchronized int submit(Intent intent) {
        int sequence = ++last;
        long givenAt = loop.ticker().nanoTime();
        if (intent.control() == Intent.Control.MOVEMENT) {
            lastWay = sequence;
        }
        queue.execute(() -> {
            taker.accept(new Input(sequence, Input.NEXT_FRAME, intent), givenAt);
            if (intent instanceof Intent.Steer) {
                var unused = loop.schedule(() -> renew(sequence, intent), RENEWAL_NANOS, TimeUnit.NANOSECONDS);
            }
        });
        return sequence;
    }

    private synchronized void renew(int sequence, Intent steer) {
        if (sequence == lastWay) {
            submit(steer);
        }
    }
}
