package dev.ninegrid.api;

import java.util.Objects;

/** Turns down an action or a slash command, with a sentence for the player. All that the handler has done is undone. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final int MAX_LENGTH = 1_000;

    /** The reason has up to 1,000 characters. */
    public Refusal(String reason) {
        super(Objects.requireNonNull(reason, "A refusal's reason cannot be null."));
        if (reason.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("A refusal's reason may have up to " + MAX_LENGTH + " characters.");
        }
    }
}
