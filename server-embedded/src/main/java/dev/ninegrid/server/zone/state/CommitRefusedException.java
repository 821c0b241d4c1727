package dev.ninegrid.server.zone.state;

/**
 * Ends a zone whose commit the database has refused. All of the zone's state may depend on that commit, so it must
 * neither run on nor save.
 */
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
