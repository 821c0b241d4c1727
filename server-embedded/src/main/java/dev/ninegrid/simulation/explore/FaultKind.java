package dev.ninegrid.simulation.explore;

/** The faults that a run may inject. */
enum FaultKind {
    LOG_OUT(3),
    LOG_OUT_AND_IN(3),
    DROP_LINK(2),
    SECOND_LOGIN(1),
    RELOAD(1.5),
    RESTART(0.7),
    CRASH(1.5);

    private final double weight;

    FaultKind(double weight) {
        this.weight = weight;
    }

    double weight() {
        return weight;
    }

    boolean affectsServer() {
        return this == RELOAD || this == RESTART || this == CRASH;
    }
}
