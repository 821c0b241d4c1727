package dev.ninegrid.fx.workbench.widget;

import static dev.ninegrid.fx.language.UiText.tr;

/** Counts with the singular or plural form of their noun. */
public final class PluralText {
    private PluralText() {}

    public static String units(long count) {
        return count == 1 ? tr("1 unit") : tr("%,d units", count);
    }

    public static String players(long count) {
        return count == 1 ? tr("1 player") : tr("%,d players", count);
    }

    public static String frames(long count) {
        return count == 1 ? tr("1 frame") : tr("%,d frames", count);
    }

    public static String bytes(long count) {
        return count == 1 ? tr("1 byte") : tr("%,d bytes", count);
    }
}
