package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.link.ZoneMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Sends a gate's messages to zones by their ids, those of one moment together, and finds out which never arrived. */
final class ZoneMail {
    /** A zone that is moving has so long to be there. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Even of the longest that a client may send, so many fit Artery's frame. */
    private static final int MAX_IN_ENVELOPE = 12;

    private final Exchange exchange;
    private final NodeCodec codec;
    private final Consumer<ZoneMessage> onLoss;
    private final Map<Integer, List<ZoneMessage>> unsent = new LinkedHashMap<>();

    /** Oldest first. */
    private final Map<Long, Sent> unheard = new LinkedHashMap<>();

    private long lastNumber;

    private record Sent(long atNanos, List<ZoneMessage> messages) {}

    ZoneMail(Exchange exchange, NodeCodec codec, Consumer<ZoneMessage> onLoss) {
        this.exchange = exchange;
        this.codec = codec;
        this.onLoss = onLoss;
    }

    void send(int zone, ZoneMessage message) {
        if (unsent.isEmpty()) {
            exchange.loop.execute(this::flush);
        }
        unsent.computeIfAbsent(zone, first -> new ArrayList<>()).add(message);
    }

    private void flush() {
        unsent.forEach((zone, messages) -> {
            for (int first = 0; first < messages.size(); first += MAX_IN_ENVELOPE) {
                post(zone, messages.subList(first, Math.min(messages.size(), first + MAX_IN_ENVELOPE)));
            }
        });
        unsent.clear();
    }

    private void post(int zone, List<ZoneMessage> messages) {
        unheard.put(++lastNumber, new Sent(exchange.now(), messages));
        exchange.fabric.send(Nodes.ToZone.newBuilder()
                .setSender(exchange.self)
                .setZone(zone)
                .setNumber(lastNumber)
                .addAllRequests(messages.stream().map(codec::encode).toList())
                .build());
    }

    void heard(List<Long> numbers) {
        numbers.forEach(unheard::remove);
    }

    /** Call now and then. The zone's node has given up on them a while before. */
    void giveUpOnOld() {
        long limit = exchange.now() - PATIENCE.plus(Members.STATUS_PERIOD).toNanos();
        for (Iterator<Sent> oldestFirst = unheard.values().iterator(); oldestFirst.hasNext(); ) {
            Sent sent = oldestFirst.next();
            if (sent.atNanos() - limit > 0) {
                return;
            }
            oldestFirst.remove();
            sent.messages().forEach(onLoss);
        }
    }
}
