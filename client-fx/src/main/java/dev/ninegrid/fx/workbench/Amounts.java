package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

/** Counts in words, which English puts in two ways. */
final class Amounts {
    private Amounts() {}

    static String units(long count) {
        return count == 1 ? tr("1 unit") : tr("%,d units", count);
    }

    static String players(long count) {
        return count == 1 ? tr("1 player") : tr("%,d players", count);
    }

    static String frames(long count) {
        return count == 1 ? tr("1 frame") : tr("%,d frames", count);
    }

    static String bytes(long count) {
        return count == 1 ? tr("1 byte") : tr("%,d bytes", count);
    }
}
