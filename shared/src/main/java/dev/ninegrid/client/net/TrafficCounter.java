package dev.ninegrid.client.net;

import dev.ninegrid.client.status.MessageKind;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts the bytes of one direction by kind of message, without TCP, UDP and IP headers. Any thread may read it. */
@SuppressWarnings("EnumOrdinal") // A map would box a number for every message.
public final class TrafficCounter {
    private final long[] bytes = new long[MessageKind.values().length];

    synchronized void add(MessageKind kind, int size) {
        bytes[kind.ordinal()] += size;
    }

    public synchronized long of(MessageKind kind) {
        return bytes[kind.ordinal()];
    }

    public synchronized long total() {
        long total = 0;
        for (long count : bytes) {
            total += count;
        }
        return total;
    }

    synchronized Map<MessageKind, Long> byKind() {
        return Stream.of(MessageKind.values())
                .filter(kind -> of(kind) != 0)
                .collect(Collectors.toUnmodifiableMap(kind -> kind, this::of));
    }
}
