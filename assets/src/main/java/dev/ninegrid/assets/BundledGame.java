package dev.ninegrid.assets;

import java.net.URL;
import java.util.Objects;

/** The files that ship inside the jar. */
public final class BundledGame {
    private BundledGame() {}

    /** The walk cycles, laid out as {@code docs/art.md} says. */
    public static URL characters() {
        return resource("characters.png");
    }

    public static URL icon() {
        return resource("icon.png");
    }

    private static URL resource(String name) {
        return Objects.requireNonNull(BundledGame.class.getResource(name), name);
    }
}
