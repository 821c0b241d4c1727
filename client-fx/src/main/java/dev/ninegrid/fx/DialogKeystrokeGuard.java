package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.dialog.DialogBox;
import java.time.Duration;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * Keeps keystrokes that were meant for the game from operating a dialog that appears unexpectedly. The player may be
 * walking or typing a chat line, and Enter, Space, Esc, Tab and the arrows are all used for that.
 *
 * <p>A guarded dialog takes the focus itself and ignores every key until Tab moves the focus to its main button. Tab is
 * ignored just after typed text, where it would have completed a name, and more text takes the focus off the button
 * again.
 */
final class DialogKeystrokeGuard {
    private static final Duration PAUSE_AFTER_TEXT = Duration.ofSeconds(1);

    private final Scene scene;
    private long lastTextNanos = System.nanoTime() - PAUSE_AFTER_TEXT.toNanos();

    DialogKeystrokeGuard(Scene scene) {
        this.scene = scene;
        scene.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (isText(key)) {
                lastTextNanos = System.nanoTime();
            }
        });
    }

    /** Call once the dialog is on screen. */
    void protect(DialogBox dialog) {
        // JavaFX shows a focus ring only after its own traversal, so the style sheet adds one here.
        dialog.getStyleClass().add("typing-guarded");
        dialog.getChildren().add(DialogBox.text("muted", tr("Keyboard: Tab chooses a button, and Enter presses it.")));
        dialog.addEventFilter(KeyEvent.KEY_PRESSED, key -> press(dialog, key));
        dialog.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (isText(key)) {
                dialog.requestFocus();
            }
        });
        dialog.requestFocus();
    }

    private void press(DialogBox dialog, KeyEvent key) {
        if (key.isShortcutDown()) {
            return;
        }
        if (dialog.equals(scene.getFocusOwner())) {
            key.consume();
            if (key.getCode() == KeyCode.TAB
                    && !key.isAltDown()
                    && System.nanoTime() - lastTextNanos >= PAUSE_AFTER_TEXT.toNanos()) {
                dialog.takeFocus();
            }
        } else if (key.getCode() == KeyCode.SPACE) {
            key.consume();
        } else if (key.getCode() == KeyCode.ENTER && scene.getFocusOwner() instanceof Button button) {
            // On macOS only Space presses a button.
            key.consume();
            button.fire();
        }
    }

    private static boolean isText(KeyEvent key) {
        return !key.isMetaDown()
                && key.getCharacter().chars().anyMatch(character -> !Character.isISOControl(character));
    }
}
