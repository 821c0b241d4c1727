package dev.ninegrid.game;

/** A game cannot be used. The message names the file, the cause and the remedy, and can be shown to the user. */
public final class GameException extends Exception {
    private static final long serialVersionUID = 1;

    public GameException(String message) {
        super(message);
    }

    public GameException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
