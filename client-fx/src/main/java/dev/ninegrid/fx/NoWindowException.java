package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.UiText.tr;

/** JavaFX could not start. The message is for the player. */
public final class NoWindowException extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean missingDisplay;

    private NoWindowException(String message, boolean missingDisplay, Throwable cause) {
        super(message, cause);
        this.missingDisplay = missingDisplay;
    }

    /** JavaFX's failures can be distinguished only by their messages. */
    static NoWindowException explaining(Throwable failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String message = String.valueOf(cause.getMessage());
            if (message.contains("Unable to open DISPLAY")) {
                return new NoWindowException("There is no display to open a window on.", true, failure);
            }
            if (message.contains("GTK") || message.contains("glassgtk")) {
                return new NoWindowException(
                        tr("The window needs GTK 3: install libgtk-3-0 (Debian, Ubuntu) or gtk3 (Fedora, Arch)."),
                        false,
                        failure);
            }
            root = cause;
        }
        return new NoWindowException(
                tr(
                        "JavaFX could not start on this system (%s). Install Ninegrid again, or update the graphics driver.",
                        root),
                false,
                failure);
    }

    /** Whether the only problem is that there is no display, as over SSH. */
    public boolean missingDisplay() {
        return missingDisplay;
    }
}
