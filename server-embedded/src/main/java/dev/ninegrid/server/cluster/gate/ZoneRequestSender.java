package dev.ninegrid.server.cluster.gate;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.link.ZoneMessage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Sends a gate's messages to zones by id, batched per event loop turn, and reports those never acknowledged. */
final class ZoneRequestSender {

    /** This many of the longest messages that a client may send still fit into one Artery frame. */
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
            rpc.loop().execute(this::flush);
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
        rpc.transport()
                .send(Nodes.ToZone.newBuilder()
                        .setSender(rpc.self())
                        .setZone(zone)
                        .setNumber(lastNumber)
                        .addAllRequests(messages.stream().map(codec::encode).toList())
                        .build());
    }

    void acknowledge(List<Long> numbers) {
        numbers.forEach(unacknowledged::remove);
    }

    /** Call periodically. It waits longer than the zone's node does, so an expired message can no longer arrive. */
    void expireUnacknowledged() {
        long limit = rpc.now()
                - ClusterTransport.ZONE_MESSAGE_TIMEOUT
                        .plus(ClusterMembers.STATUS_PERIOD)
                        .toNanos();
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
