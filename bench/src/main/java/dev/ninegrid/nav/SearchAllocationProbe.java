package dev.ninegrid.nav;

import dev.ninegrid.world.Position;

/** Lets a benchmark tell what a search allocates from what its {@link Route} does. */
public final class SearchAllocationProbe {
    private SearchAllocationProbe() {}

    /** All that {@link PathFinder#find} does but build the route. Returns how many points the way has. */
    public static int run(PathFinder finder, Position from, Position to) {
        return finder.plan(from, to, null);
    }
}
