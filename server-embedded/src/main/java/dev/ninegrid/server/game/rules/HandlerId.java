package dev.ninegrid.server.game.rules;

import java.util.regex.Pattern;

/**
 * Names a handler for people. It refers to none of the game's classes, so it may outlive a reload.
 *
 * @param description what it handles, such as {@code action 'attack'} or {@code event PlayerJoined}
 * @param site the file and line at which the game registered it, such as {@code Attacks.java:31}
 * @param ofGame false for the engine's own steps, which run as transactions too
 */
public record HandlerId(String description, String site, boolean ofGame) {
    private static final Pattern ENGINE_CLASS = Pattern.compile("dev\\.ninegrid\\.server\\.(game\\.rules|zone)\\..*");

    /** Names a handler that the game's code is registering now. */
    public static HandlerId ofCaller(String description) {
        return new HandlerId(description, siteOfCaller(), true);
    }

    public static HandlerId ofEngine(String description) {
        return new HandlerId(description, "the engine", false);
    }

    /** The file and line of the game's code that is calling the API. It walks the stack, which takes microseconds. */
    public static String siteOfCaller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame ->
                                !ENGINE_CLASS.matcher(frame.getClassName()).matches())
                        .findFirst())
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("an unknown place");
    }

    @Override
    public String toString() {
        return description + " (" + site + ")";
    }
}
