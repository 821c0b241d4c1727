package dev.ninegrid.api;

import java.util.Objects;

/** Turns down an action or a slash command, with a sentence for the player. It undoes nothing, so check first. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String reason) {
        super(Objects.requireNonNull(reason, "A refusal's reason cannot be null."));
    }
}
