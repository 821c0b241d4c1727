package dev.ninegrid.fx.chat;

import java.util.ArrayList;
import java.util.List;

/** The lines that the player has sent, for the up and down keys. An unsent draft is kept while they browse. */
final class InputHistory {
    private static final int CAPACITY = 100;

    private final List<String> newestFirst = new ArrayList<>();
    private String draft = "";
    private int depth;

    void remember(String line) {
        newestFirst.remove(line);
        newestFirst.add(0, line);
        if (newestFirst.size() > CAPACITY) {
            newestFirst.remove(CAPACITY);
        }
        depth = 0;
    }

    /** Moves to an older line for 1 and a newer one for -1. The current text is saved as the draft. */
    String step(int back, String current) {
        if (depth == 0) {
            draft = current;
        }
        depth = Math.max(0, Math.min(newestFirst.size(), depth + back));
        return depth == 0 ? draft : newestFirst.get(depth - 1);
    }
}
