package dev.ninegrid.client.net;

import dev.ninegrid.move.Input;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/**
 * Sends each input once over TCP, for reliability, and in several datagrams, so that one copy is likely to be on time.
 * Sends are paced to stay under the server's flood limit, however fast inputs are offered.
 */
public final class InputSender {
    static final long SPACING_NANOS = Duration.ofMillis(15).toNanos();
    static final int COPIES = 4;

    private final EventExecutor loop;
    private final GateTransport transport;
    private final IntConsumer onSent;
    private final List<Input> unconfirmed = new ArrayList<>();
    private int lastConfirmed;
    private int lastSent;
    private int copiesLeft;
    private boolean open;
    private boolean waiting;

    public InputSender(EventExecutor loop, GateTransport transport, IntConsumer onSent) {
        this.onSent = onSent;
        this.loop = loop;
        this.transport = transport;
    }

    /**
     * Takes over the unconfirmed inputs of a lost connection. Their target frames have passed, so they now apply as
     * soon as possible.
     */
    public void inherit(InputSender earlier) {
        lastConfirmed = earlier.lastConfirmed;
        lastSent = lastConfirmed;
        earlier.unconfirmed.forEach(input -> offer(input.inFrame(Input.NEXT_FRAME)));
    }

    public int lastConfirmed() {
        return lastConfirmed;
    }

    /** Starts sending. Before this call, only the newest input for each control is kept. */
    public void open() {
        if (!open) {
            open = true;
            send();
        }
    }

    public void offer(Input input) {
        unconfirmed.removeIf(earlier -> earlier.sequence() > lastSent && input.replaces(earlier));
        unconfirmed.add(input);
        copiesLeft = COPIES;
        if (open && !waiting) {
            send();
        }
    }

    public void confirm(int sequence) {
        unconfirmed.removeIf(input -> input.sequence() <= sequence);
        lastConfirmed = Math.max(lastConfirmed, sequence);
    }

    /** The inputs that the zone has not confirmed, oldest first. */
    public List<Input> unconfirmed() {
        return Collections.unmodifiableList(unconfirmed);
    }

    private void send() {
        waiting = copiesLeft > 0 && !unconfirmed.isEmpty();
        if (!waiting) {
            return;
        }
        copiesLeft--;
        var unused = loop.schedule(this::send, SPACING_NANOS, TimeUnit.NANOSECONDS);
        List<Input> fresh = unconfirmed.stream()
                .filter(input -> input.sequence() > lastSent)
                .toList();
        if (!fresh.isEmpty()) {
            transport.connection().send(message(lastSent, fresh));
            lastSent = fresh.get(fresh.size() - 1).sequence();
            onSent.accept(lastSent);
        }
        int first = Math.max(0, unconfirmed.size() - Protocol.MAX_INPUTS_IN_MESSAGE);
        transport.sendDatagram(message(
                first == 0 ? lastConfirmed : unconfirmed.get(first - 1).sequence(),
                unconfirmed.subList(first, unconfirmed.size())));
    }

    private static Wire.ClientMessage.Builder message(int after, List<Input> inputs) {
        var wire = Wire.Inputs.newBuilder().setAfter(after);
        inputs.forEach(input -> wire.addList(MoveCodec.encode(input)));
        return Wire.ClientMessage.newBuilder().setInputs(wire);
    }
}
