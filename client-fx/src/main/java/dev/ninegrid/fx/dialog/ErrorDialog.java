package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.language.UiText.tr;

import javafx.scene.control.Button;
import javafx.scene.control.Label;

/** Explains why a game could not be opened, was disconnected, or cannot be saved. */
public final class ErrorDialog extends DialogBox {
    private static final double MAX_REASON_HEIGHT = 300;

    private ErrorDialog(String title, String reason) {
        super("failure", title);
        var text = new Label(reason);
        text.setId("reason");
        text.setWrapText(true);
        text.setMaxHeight(MAX_REASON_HEIGHT);
        setBody(text);
    }

    public static ErrorDialog withRetry(String title, String reason, Runnable retry, Runnable back) {
        return offering(title, reason, mainButton("retry", tr("Retry"), retry), back);
    }

    public static ErrorDialog unsaved(String reason, Runnable playOn, Runnable leave) {
        return offering(
                tr("This game will not be saved"), reason, mainButton("play-on", tr("Play anyway"), playOn), leave);
    }

    private static ErrorDialog offering(String title, String reason, Button proceed, Runnable back) {
        var dialog = new ErrorDialog(title, reason);
        dialog.setButtons(button("back", tr("Back"), back), proceed);
        dialog.focusOn(proceed);
        return dialog;
    }

    /** The default button is Back, so that a stray key cannot accept the new certificate. */
    public static ErrorDialog changedCertificate(String reason, Runnable forget, Runnable back) {
        var dialog = new ErrorDialog(tr("This server's certificate has changed"), reason);
        Button safe = mainButton("back", tr("Back"), back);
        dialog.setButtons(safe, button("forget", tr("Trust the new certificate"), forget));
        dialog.focusOn(safe);
        return dialog;
    }
}
