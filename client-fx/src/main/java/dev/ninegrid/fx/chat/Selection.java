package dev.ninegrid.fx.chat;

import java.util.Comparator;

/** A stretch of the log's text, from where a drag began to where it is now. */
record Selection(Spot anchor, Spot head) {
    static final Selection NONE = new Selection(new Spot(-1, 0), new Spot(-1, 0));

    private static final Comparator<Spot> READING_ORDER =
            Comparator.comparingLong(Spot::line).thenComparingInt(Spot::offset);

    record Spot(long line, int offset) {}

    static Selection ofLine(long line) {
        return new Selection(new Spot(line, 0), new Spot(line, Integer.MAX_VALUE));
    }

    boolean isEmpty() {
        return anchor.equals(head);
    }

    Spot start() {
        return READING_ORDER.compare(anchor, head) <= 0 ? anchor : head;
    }

    Spot end() {
        return READING_ORDER.compare(anchor, head) <= 0 ? head : anchor;
    }

    int from(long line, int length) {
        return clamp(start(), line, length);
    }

    int to(long line, int length) {
        return clamp(end(), line, length);
    }

    private static int clamp(Spot spot, long line, int length) {
        return spot.line < line ? 0 : spot.line > line ? length : Math.min(length, spot.offset);
    }
}
