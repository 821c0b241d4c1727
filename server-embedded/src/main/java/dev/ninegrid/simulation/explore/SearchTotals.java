package dev.ninegrid.simulation.explore;

import dev.ninegrid.server.game.rules.HandlerId;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a search has done so far. It counts seeds in their order, so it does not depend on the number of threads.
 *
 * @param handlers how many the game has registered
 * @param unreached those that no seed has called, in the order of their registration
 * @param failed the first seed that failed, which is then the last that counts
 */
public record SearchTotals(
        int seeds,
        long steps,
        long frames,
        long digest,
        int handlers,
        List<HandlerId> unreached,
        Optional<SeedResult> failed) {
    static SearchTotals none(List<HandlerId> handlers) {
        return new SearchTotals(0, 0, 0, 0, handlers.size(), handlers, Optional.empty());
    }

    SearchTotals plus(SeedResult result) {
        return new SearchTotals(
                seeds + 1,
                steps + result.steps().size(),
                frames + result.frames(),
                31 * digest + result.digest(),
                handlers,
                unreachedBut(result.reached()),
                result.failure().map(failure -> result));
    }

    /** Adds what a seed has done that is still running, so that progress shows during a long one. */
    SearchTotals plusUnfinished(long played, Set<HandlerId> reached) {
        return new SearchTotals(seeds, steps, frames + played, digest, handlers, unreachedBut(reached), failed);
    }

    private List<HandlerId> unreachedBut(Set<HandlerId> reached) {
        return unreached.stream().filter(handler -> !reached.contains(handler)).toList();
    }

    public int reached() {
        return handlers - unreached.size();
    }
}
