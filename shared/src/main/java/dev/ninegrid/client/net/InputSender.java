package dev.ninegrid.client.net;

import dev.ninegrid.move.Input;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends each input once over TCP, for reliability, and in several datagrams, so that one copy is likely to be on time.
 * On a clean link one datagram does, and TCP is used only if the zone does not confirm it. Sends are paced to stay under
 * the server's flood limit, however fast inputs are offered.
 */
public final class InputSender {
    static final long SPACING_NANOS = Duration.ofMillis(15).toNanos();
    static final int COPIES = 4;

    /** How much longer than a round trip the zone may take to confirm an input before its datagram counts as lost. */
    private static final long CONFIRMATION_NANOS = Duration.ofMillis(250).toNanos();

    private final EventExecutor loop;
    private final GateTransport transport;
    private final IntConsumer onSent;
    private final List<Input> unconfirmed = new ArrayList<>();
    private int lastConfirmed;
    private int lastSent;
    private int lastSentByTcp;
    private long requestsArriveBy;
    private @Nullable Future<?> backup;
    private int copiesLeft;
    private boolean open;
    private boolean waiting;

    public InputSender(EventExecutor loop, GateTransport transport, IntConsumer onSent) {
        this.onSent = onSent;
        this.loop = loop;
        this.transport = transport;
        requestsArriveBy = now();
        transport.connection().setBeforeRequest(this::beforeRequest);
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
        if (backup != null && lastConfirmed >= lastSent) {
            backup.cancel(false);
            backup = null;
        }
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
        var unused = loop.schedule(this::send, SPACING_NANOS, TimeUnit.NANOSECONDS);
        // A datagram could overtake a request that is still on its way.
        boolean udpAlone = transport.isLinkClean() && now() - requestsArriveBy >= 0;
        boolean copies = !udpAlone && transport.needsInputCopies();
        copiesLeft = copies ? copiesLeft - 1 : 0;
        int newest = unconfirmed.get(unconfirmed.size() - 1).sequence();
        if (newest > lastSent) {
            lastSent = newest;
            onSent.accept(lastSent);
        }
        if (!udpAlone) {
            sendByTcp();
        } else if (backup == null) {
            awaitConfirmation();
        }
        if (udpAlone || copies) {
            sendByUdp();
        }
    }

    private void awaitConfirmation() {
        int awaited = lastSent;
        backup = loop.schedule(() -> checkConfirmed(awaited), patienceNanos(), TimeUnit.NANOSECONDS);
    }

    private void checkConfirmed(int sequence) {
        backup = null;
        if (lastConfirmed >= sequence) {
            awaitConfirmation();
        } else if (lastSentByTcp < lastSent) {
            sendByTcp();
            transport.suspectLoss();
        }
    }

    private long patienceNanos() {
        return transport.roundTrip().toNanos() + CONFIRMATION_NANOS;
    }

    /** An action or a logout must not overtake the inputs before it. */
    private void beforeRequest() {
        requestsArriveBy = now() + patienceNanos();
        sendByTcp();
    }

    private void sendByTcp() {
        int after = Math.max(lastSentByTcp, lastConfirmed);
        List<Input> fresh = unconfirmed.stream()
                .filter(input -> input.sequence() > after && input.sequence() <= lastSent)
                .toList();
        lastSentByTcp = lastSent;
        for (int from = 0; from < fresh.size(); from += Protocol.MAX_INPUTS_IN_MESSAGE) {
            List<Input> part = fresh.subList(from, Math.min(fresh.size(), from + Protocol.MAX_INPUTS_IN_MESSAGE));
            transport
                    .connection()
                    .send(message(from == 0 ? after : fresh.get(from - 1).sequence(), part));
        }
    }

    private void sendByUdp() {
        int first = Math.max(0, unconfirmed.size() - Protocol.MAX_INPUTS_IN_MESSAGE);
        transport.sendDatagram(message(
                first == 0 ? lastConfirmed : unconfirmed.get(first - 1).sequence(),
                unconfirmed.subList(first, unconfirmed.size())));
    }

    private long now() {
        return loop.ticker().nanoTime();
    }

    private static Wire.ClientMessage.Builder message(int after, List<Input> inputs) {
        var wire = Wire.Inputs.newBuilder().setAfter(after);
        inputs.forEach(input -> wire.addList(MoveCodec.encode(input)));
        return Wire.ClientMessage.newBuilder().setInputs(wire);
    }
}
