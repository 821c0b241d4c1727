package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.cards.Card;
import java.time.Duration;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * Keeps keys that were meant for the game out of a card that appears unasked. The player may be walking or in the middle
 * of a chat line, and Enter, Space, Esc, Tab and the arrows all mean something there.
 *
 * <p>Such a card holds the focus itself and ignores every key until Tab moves the focus to its main button. Tab does not
 * count just after text, where it completes a name, and any further text takes the focus off the button again.
 */
final class TypingGuard {
    private static final Duration PAUSE_AFTER_TEXT = Duration.ofSeconds(1);

    private final Scene scene;
    private long lastTextNanos = System.nanoTime() - PAUSE_AFTER_TEXT.toNanos();

    TypingGuard(Scene scene) {
        this.scene = scene;
        scene.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (isText(key)) {
                lastTextNanos = System.nanoTime();
            }
        });
    }

    /** Call once the card is on screen. */
    void protect(Card card) {
        // JavaFX shows a focus ring only after its own traversal, so the style sheet adds one here.
        card.getStyleClass().add("typing-guarded");
        card.getChildren().add(Card.text("muted", tr("Keyboard: Tab chooses a button, and Enter presses it.")));
        card.addEventFilter(KeyEvent.KEY_PRESSED, key -> press(card, key));
        card.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (isText(key)) {
                card.requestFocus();
            }
        });
        card.requestFocus();
    }

    private void press(Card card, KeyEvent key) {
        if (key.isShortcutDown()) {
            return;
        }
        if (card.equals(scene.getFocusOwner())) {
            key.consume();
            if (key.getCode() == KeyCode.TAB
                    && !key.isAltDown()
                    && System.nanoTime() - lastTextNanos >= PAUSE_AFTER_TEXT.toNanos()) {
                card.takeFocus();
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
