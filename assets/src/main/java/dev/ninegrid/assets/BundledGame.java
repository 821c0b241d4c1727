package dev.ninegrid.assets;

/** The class beside which the bundled game's files lie. The launcher finds it by name, so this module is optional. */
public final class BundledGame {
    private BundledGame() {}
}
