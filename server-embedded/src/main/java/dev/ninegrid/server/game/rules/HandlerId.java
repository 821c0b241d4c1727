package dev.ninegrid.server.game.rules;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Names a handler for people. It refers to none of the game's classes, so it may outlive a reload.
 *
 * @param description what it handles, such as {@code action 'attack'} or {@code event PlayerJoined}
 * @param site the file and line at which the game registered it, such as {@code Attacks.java:31}
 * @param ofGame false for the engine's own steps, which run as transactions too
 */
public record HandlerId(String description, String site, boolean ofGame) {
    private static final List<String> NOT_THE_GAME =
            List.of("dev.ninegrid.server.game.rules.", "dev.ninegrid.server.zone.", "dev.ninegrid.api.", "java.");

    /** Names a handler that the game's code is registering now. */
    public static HandlerId ofCaller(String description) {
        return new HandlerId(description, lineOfCaller().orElse("an unknown place"), true);
    }

    public static HandlerId ofEngine(String description) {
        return new HandlerId(description, "the engine", false);
    }

    /**
     * The file and line of the game's code that is calling the API. It walks the stack, which takes microseconds. Empty
     * if a handler is itself a method of the API, such as {@code Unit::remove}.
     */
    public static Optional<String> lineOfCaller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.takeWhile(
                                frame -> !frame.getClassName().equals(HandlerDispatcher.class.getName()))
                        .filter(frame -> NOT_THE_GAME.stream().noneMatch(frame.getClassName()::startsWith))
                        .findFirst())
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
    }

    /** Whether a player's own request calls it, and not an event. */
    public boolean isRequest() {
        return Stream.of("action ", "choice ", "command ").anyMatch(description::startsWith);
    }

    @Override
    public String toString() {
        return description + " (" + site + ")";
    }
}
