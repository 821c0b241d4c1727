package dev.ninegrid.simulation.explore;

import java.util.OptionalInt;

/** The size of each seed's run. What is empty varies with the seed. */
public record RunSettings(OptionalInt players, OptionalInt steps) {}
