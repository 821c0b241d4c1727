package dev.ninegrid.fx.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One tab's most recent lines, and its scroll position. A line keeps its index when older lines are dropped. */
final class Scrollback {
    static final int CAPACITY = 10_000;

    private final List<ChatEntry> ring = new ArrayList<>();
    private long end;

    /** Null while the log follows the newest line. */
    @Nullable
    ScrollPosition mark;

    /** The line at the bottom edge, and how many pixels of it lie below that edge. */
    record ScrollPosition(long index, double hidden) {}

    void add(ChatEntry entry) {
        if (ring.size() < CAPACITY) {
            ring.add(entry);
        } else {
            ring.set((int) (end % CAPACITY), entry);
        }
        end++;
    }

    long first() {
        return end - ring.size();
    }

    /** The newest line's index, which is {@code first() - 1} if there are no lines. */
    long last() {
        return end - 1;
    }

    ChatEntry get(long index) {
        return ring.get((int) (index % CAPACITY));
    }

    Stream<ChatEntry> newestFirst() {
        return LongStream.iterate(last(), index -> index >= first(), index -> index - 1)
                .mapToObj(this::get);
    }
}
