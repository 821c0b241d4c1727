package dev.ninegrid.server.store.world;

/** The outcome of one try at claiming a player or a zone. */
public sealed interface ClaimAttempt<T> {
    record Granted<T>(T claim) implements ClaimAttempt<T> {}

    /** Another server holds the claim, or held it when it died. */
    record Held<T>(long server) implements ClaimAttempt<T> {}

    /** The account has been deleted. */
    record Gone<T>() implements ClaimAttempt<T> {}
}
