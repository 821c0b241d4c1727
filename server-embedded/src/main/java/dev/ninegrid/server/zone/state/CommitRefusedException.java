package dev.ninegrid.server.zone.state;

/** Ends a zone whose changes the database has refused. All that it holds may build on them, so it must not run on or save. */
public final class CommitRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CommitRefusedException() {
        super(
                "Another server has taken over the zone or one of its players, since this one did not answer it.",
                null,
                false,
                false);
    }
}
