package dev.ninegrid.nav.search;

import dev.ninegrid.nav.geometry.IntList;

/** What a search among obstacles needs to know about the corners of the bare mesh. */
public interface CornerGraph {
    /**
     * The corners to which a path can go on after it has turned left or right around this one. The caller must not
     * change the array.
     */
    int[] neighbours(int corner, boolean turnsLeft);

    /** Prepares {@link #distanceToStart} for the latest sweep of the {@link PathEnds}. */
    void measureFromStart();

    /** A hint that {@link #distanceToStart} is about to be called for these corners. */
    default void prefetch(IntList corners) {}

    /** A lower bound for the length of any path between the corner and the start. */
    double distanceToStart(int corner);
}
