package dev.ninegrid.client.net;

import dev.ninegrid.client.status.MessageKind;
import java.util.EnumMap;
import java.util.Map;

/** Counts the bytes of one direction by kind of message, without TCP, UDP and IP headers. Any thread may read it. */
public final class TrafficCounter {
    private final Map<MessageKind, Long> bytes = new EnumMap<>(MessageKind.class);

    synchronized void add(MessageKind kind, int size) {
        bytes.merge(kind, (long) size, Long::sum);
    }

    public synchronized long of(MessageKind kind) {
        return bytes.getOrDefault(kind, 0L);
    }

    public synchronized long total() {
        return bytes.values().stream().mapToLong(Long::longValue).sum();
    }

    synchronized Map<MessageKind, Long> byKind() {
        return Map.copyOf(bytes);
    }
}
