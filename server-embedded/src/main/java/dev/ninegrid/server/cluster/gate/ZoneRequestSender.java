package dev.ninegrid.server.cluster.gate;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.link.ZoneMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Sends a gate's messages to zones by their ids, those of one moment together, and finds out which never arrived. */
public final class ZoneRequestSender {
    /** A zone that is moving has so long to be there. */
    public static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** Even of the longest that a client may send, so many fit Artery's frame. */
    private static final int MAX_IN_ENVELOPE = 12;

    private final NodeRpc rpc;
    private final NodeCodec codec;
    private final Consumer<ZoneMessage> onLoss;
    private final Map<Integer, List<ZoneMessage>> unsent = new LinkedHashMap<>();

    /** Oldest first. */
    private final Map<Long, SentBatch> unacknowledged = new LinkedHashMap<>();

    private long lastNumber;

    private record SentBatch(long atNanos, List<ZoneMessage> messages) {}

    ZoneRequestSender(NodeRpc rpc, NodeCodec codec, Consumer<ZoneMessage> onLoss) {
        this.rpc = rpc;
        this.codec = codec;
        this.onLoss = onLoss;
    }

    void send(int zone, ZoneMessage message) {
        if (unsent.isEmpty()) {
            rpc.loop.execute(this::flush);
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
        unacknowledged.put(++lastNumber, new SentBatch(rpc.now(), messages));
        rpc.transport.send(Nodes.ToZone.newBuilder()
                .setSender(rpc.self)
                .setZone(zone)
                .setNumber(lastNumber)
                .addAllRequests(messages.stream().map(codec::encode).toList())
                .build());
    }

    void acknowledge(List<Long> numbers) {
        numbers.forEach(unacknowledged::remove);
    }

    /** Call now and then. The zone's node has given up on them a while before. */
    void expireUnacknowledged() {
        long limit = rpc.now() - TIMEOUT.plus(ClusterMembers.STATUS_PERIOD).toNanos();
        for (Iterator<SentBatch> oldestFirst = unacknowledged.values().iterator(); oldestFirst.hasNext(); ) {
            SentBatch sent = oldestFirst.next();
            if (sent.atNanos() - limit > 0) {
                return;
            }
            oldestFirst.remove();
            sent.messages().forEach(onLoss);
        }
    }
}
