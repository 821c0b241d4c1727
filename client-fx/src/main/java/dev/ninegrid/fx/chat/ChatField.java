package dev.ninegrid.fx.chat;

import javafx.application.Platform;
import javafx.scene.control.TextField;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.KeyEvent;

/** The chat's input field, with tab completion and input history. */
final class ChatField extends TextField {
    private final InputHistory history = new InputHistory();
    private final TabCompleter completer;
    private final KeyActions keys;
    private boolean composing;
    private boolean edited;

    /** The key actions that reach outside the field. */
    interface KeyActions {
        void submit(String typed);

        void leave();

        void turnPage(int up);

        void turnTab(int right);
    }

    ChatField(TabCompleter completer, KeyActions keys) {
        this.keys = keys;
        this.completer = completer;
        setId("chat-field");

        addEventFilter(InputMethodEvent.INPUT_METHOD_TEXT_CHANGED, this::compose);
        addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        focusedProperty().addListener((property, was, focused) -> {
            composing &= focused;
            edited = false;
        });
        textProperty().addListener(changed -> edited = true);
    }

    /** An input method may pass on the Enter that commits its text, before the commit or just after it. */
    private void compose(InputMethodEvent event) {
        if (!event.getComposed().isEmpty()) {
            composing = true;
        } else if (composing) {
            Platform.runLater(() -> composing = false);
        }
    }

    private void press(KeyEvent key) {
        int step = key.isShiftDown() ? -1 : 1;
        Runnable action = switch (key.getCode()) {
            case ENTER -> () -> keys.submit(getText());
            case ESCAPE -> keys::leave;
            case UP -> () -> show(history.step(1, getText()));
            case DOWN -> () -> show(history.step(-1, getText()));
            case PAGE_UP -> () -> keys.turnPage(1);
            case PAGE_DOWN -> () -> keys.turnPage(-1);
            case TAB ->
                key.isControlDown() ? () -> keys.turnTab(step) : isPassingThrough() ? null : () -> complete(step);
            default -> null;
        };
        if (action != null) {
            key.consume();
            if (!composing) {
                action.run();
            }
        }
    }

    /** Tab completes what is being typed, and otherwise goes on to the next control. */
    private boolean isPassingThrough() {
        return !composing && (getText().isEmpty() || (isFocusVisible() && !edited));
    }

    private void complete(int step) {
        int caret = getCaretPosition();
        replaceText(0, caret, completer.next(getText(0, caret), step));
    }

    void show(String text) {
        setText(text);
        end();
    }

    /** Call when the line has been sent. Adds it to the history and clears the field. */
    void sent() {
        if (!getText().isBlank()) {
            history.remember(getText());
        }
        clear();
    }

    /** Puts a refused line back in the field. If the player has started another line, it stays in the history only. */
    void restore(String typed) {
        if (getText().isEmpty()) {
            show(typed);
        }
    }
}
