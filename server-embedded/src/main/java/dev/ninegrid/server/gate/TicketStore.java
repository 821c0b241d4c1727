package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** The tickets that the realm has issued for this gate and that are still unused. */
final class TicketStore {
    private static final Duration LIFETIME = Duration.ofSeconds(30);
    private static final int MAX_WAITING = 100_000;

    private final Ticker ticker;

    /** Oldest first. */
    private final Map<ByteString, IssuedTicket> waiting = new LinkedHashMap<>();

    private record IssuedTicket(Identity identity, long atNanos) {}

    TicketStore(Ticker ticker) {
        this.ticker = ticker;
    }

    void register(ByteString ticket, Identity identity) {
        waiting.put(ticket, new IssuedTicket(identity, ticker.nanoTime()));
        dropOld();
    }

    Identity redeem(ByteString ticket) throws DisconnectException {
        dropOld();
        IssuedTicket issued = waiting.remove(ticket);
        if (issued == null) {
            throw new DisconnectException(
                    Code.BAD_TICKET,
                    UserMessage.of(
                            "The ticket is unknown, used, or older than %s seconds. Log in again.",
                            LIFETIME.toSeconds()));
        }
        return issued.identity();
    }

    int size() {
        dropOld();
        return waiting.size();
    }

    void revokeIf(Predicate<Identity> unwanted) {
        waiting.values().removeIf(issued -> unwanted.test(issued.identity()));
    }

    private void dropOld() {
        Iterator<IssuedTicket> oldestFirst = waiting.values().iterator();
        while (oldestFirst.hasNext()
                && (ticker.nanoTime() - oldestFirst.next().atNanos() >= LIFETIME.toNanos()
                        || waiting.size() > MAX_WAITING)) {
            oldestFirst.remove();
        }
    }
}
