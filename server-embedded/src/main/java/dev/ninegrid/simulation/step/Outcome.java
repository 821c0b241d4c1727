package dev.ninegrid.simulation.step;

/** What has become of a step. */
public enum Outcome {
    DONE,
    /** It was tried, and time has passed, but the zone or the rules refused it. */
    REFUSED,
    /** It does not apply. Nothing at all has happened, so the run is the same without it. */
    SKIPPED,
    /** A check has failed during the step. */
    FAILED
}
