package dev.ninegrid.client.session;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.move.UnitMover;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.world.FrameRate;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Numbers a player's inputs from any thread, passes them to the predictor, and renews the lease while steering. */
final class InputSequencer {
    /** A third of the steering lease, so that two renewals in a row can be late before the unit stops. */
    private static final long RENEWAL_NANOS = UnitMover.LEASE_FRAMES / 3 * FrameRate.PERIOD.toNanos();

    private final EventExecutor loop;
    private final Executor queue;
    private final ClientSession session;
    private int lastSequence;
    private int lastMovement;

    /** @param queue runs a task on the loop, unless the session has ended */
    InputSequencer(EventExecutor loop, Executor queue, ClientSession session) {
        this.loop = loop;
        this.queue = queue;
        this.session = session;
    }

    /** Returns the sequence number. The first is 1. */
    synchronized int submit(Intent intent) {
        int sequence = ++lastSequence;
        long givenAt = loop.ticker().nanoTime();
        if (intent.control() == Intent.Control.MOVEMENT) {
            lastMovement = sequence;
        }
        queue.execute(() -> {
            var input = new Input(sequence, Input.NEXT_FRAME, intent);
            session.journal().note(givenAt, entry -> entry.setInput(MoveCodec.encode(input)));
            session.gate().predictor().submit(input);
            if (intent instanceof Intent.Steer) {
                var unused = loop.schedule(() -> renew(sequence, intent), RENEWAL_NANOS, TimeUnit.NANOSECONDS);
            }
        });
        return sequence;
    }

    private synchronized void renew(int sequence, Intent steer) {
        if (sequence == lastMovement) {
            submit(steer);
        }
    }
}
