package dev.ninegrid.fx.chat;

import java.util.Comparator;

/** A range of the log's text, from where a drag began to where it is now. */
record TextSelection(TextPosition anchor, TextPosition head) {
    static final TextSelection NONE = new TextSelection(new TextPosition(-1, 0), new TextPosition(-1, 0));

    private static final Comparator<TextPosition> READING_ORDER =
            Comparator.comparingLong(TextPosition::line).thenComparingInt(TextPosition::offset);

    record TextPosition(long line, int offset) {}

    static TextSelection ofLine(long line) {
        return new TextSelection(new TextPosition(line, 0), new TextPosition(line, Integer.MAX_VALUE));
    }

    boolean isEmpty() {
        return anchor.equals(head);
    }

    TextPosition start() {
        return READING_ORDER.compare(anchor, head) <= 0 ? anchor : head;
    }

    TextPosition end() {
        return READING_ORDER.compare(anchor, head) <= 0 ? head : anchor;
    }

    int from(long line, int length) {
        return clamp(start(), line, length);
    }

    int to(long line, int length) {
        return clamp(end(), line, length);
    }

    private static int clamp(TextPosition spot, long line, int length) {
        return spot.line < line ? 0 : spot.line > line ? length : Math.min(length, spot.offset);
    }
}
