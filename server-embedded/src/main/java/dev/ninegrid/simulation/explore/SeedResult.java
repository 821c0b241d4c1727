package dev.ninegrid.simulation.explore;

import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.world.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How one seed's run has ended.
 *
 * @param steps those that were not skipped. The last is the one that failed, if any did
 * @param digest of the world's last state; equal runs have equal digests
 * @param hung whether the failure is a step that has never ended
 */
public record SeedResult(
        long seed,
        List<Step> steps,
        long frames,
        long digest,
        Set<HandlerId> reached,
        Optional<Failure> failure,
        boolean hung) {}
