package dev.ninegrid.api;

import java.util.Objects;

/**
 * Thrown by the handler of an action, a slash command or a dialog to reject it. The player is shown the reason, and everything
 * that the handler has done is undone.
 *
 * <p>In any other handler it counts as a fault, like any other exception.
 */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final int MAX_LENGTH = 1_000;

    /** Creates a refusal whose reason, of up to 1,000 characters, is a sentence for the player. */
    public Refusal(String reason) {
        super(Objects.requireNonNull(reason, "A refusal's reason cannot be null."));
        if (reason.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("A refusal's reason may have up to " + MAX_LENGTH + " characters.");
        }
    }
}
