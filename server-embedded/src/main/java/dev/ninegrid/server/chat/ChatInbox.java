package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The lines addressed to a member, kept until its client acknowledges them. An acknowledgement is a position: the count
 * of lines sent so far. A line therefore needs no sequence number for each recipient.
 */
final class ChatInbox {
    private static final int CAPACITY = 2_000;

    private final Consumer<PublishedLine> onRead;
    private final Deque<PublishedLine> unconfirmed = new ArrayDeque<>();
    private final Deque<PublishedLine> unsent = new ArrayDeque<>();
    private long id;
    private long confirmed;
    private long missed;

    ChatInbox(Consumer<PublishedLine> onRead) {
        this.onRead = onRead;
    }

    void add(PublishedLine line) {
        unsent.addLast(line);
        if (unconfirmed.size() + unsent.size() <= CAPACITY) {
            return;
        }
        if (unconfirmed.isEmpty()) {
            unsent.removeFirst();
            missed++;
        } else {
            unconfirmed.removeFirst();
            confirmed++;
        }
    }

    /** Passes the unsent lines to {@code out} as encoded messages. */
    void drain(Consumer<byte[]> out) {
        if (missed > 0) {
            out.accept(MessageEncoder.delimited(
                    Wire.ServerMessage.newBuilder().setChatMissed(missed).build()));
            missed = 0;
        }
        for (PublishedLine line = unsent.pollFirst(); line != null; line = unsent.pollFirst()) {
            unconfirmed.addLast(line);
            out.accept(line.bytes());
        }
    }

    void confirm(long position) {
        while (confirmed < position && !unconfirmed.isEmpty()) {
            confirmed++;
            onRead.accept(unconfirmed.removeFirst());
        }
    }

    /** For a client that reconnects: every line after the position is sent again. */
    void resume(long position) {
        missed += Math.max(0, confirmed - Math.max(0, position));
        confirm(position);
        refill(unread());
    }

    /** For a new client: sends the history, and the lines that no earlier client acknowledged. */
    void restart(long newId, Stream<PublishedLine> history) {
        id = newId;
        confirmed = 0;
        var byNumber = new TreeMap<Long, PublishedLine>();
        Stream.concat(history, unread()).forEach(line -> byNumber.put(line.number(), line));
        refill(byNumber.values().stream());
    }

    private void refill(Stream<PublishedLine> lines) {
        List<PublishedLine> due = lines.map(PublishedLine::asEarlier).toList();
        unconfirmed.clear();
        unsent.clear();
        unsent.addAll(due);
    }

    private Stream<PublishedLine> unread() {
        return Stream.concat(unconfirmed.stream(), unsent.stream());
    }

    /** 0 until the first client connects. */
    long id() {
        return id;
    }

    long position() {
        return confirmed;
    }
}
