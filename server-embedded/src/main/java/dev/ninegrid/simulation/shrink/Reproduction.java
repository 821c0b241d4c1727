package dev.ninegrid.simulation.shrink;

import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.world.Failure;
import java.util.List;

/** Steps that end in a failure when they run in a new world with that seed. */
public record Reproduction(long seed, List<Step> steps, Failure failure) {
    public Reproduction {
        steps = List.copyOf(steps);
    }
}
