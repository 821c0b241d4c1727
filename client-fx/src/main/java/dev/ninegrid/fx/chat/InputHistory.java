package dev.ninegrid.fx.chat;

import java.util.ArrayList;
import java.util.List;

/** The lines that the player has typed, for the arrow keys. What they were typing is still there when they come back down. */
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

    /** Goes back by 1 or forward by -1, from the text that is in the field. */
    String step(int back, String current) {
        if (depth == 0) {
            draft = current;
        }
        depth = Math.max(0, Math.min(newestFirst.size(), depth + back));
        return depth == 0 ? draft : newestFirst.get(depth - 1);
    }
}
