package dev.ninegrid.simulation.world;

/** Thrown by the call during which a check has failed. In a unit test it fails the test. */
public final class FailureError extends AssertionError {
    private static final long serialVersionUID = 1;

    private final transient Failure failure;

    FailureError(Failure failure) {
        super(failure.message(), failure.cause());
        this.failure = failure;
    }

    public Failure failure() {
        return failure;
    }
}
