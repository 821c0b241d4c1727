package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.platform.SystemClipboard;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Lets the player select text in the log with the mouse, and copy it by key or menu. */
final class MouseTextSelector {
    private static final KeyCombination COPY = new KeyCodeCombination(KeyCode.C, KeyCombination.SHORTCUT_DOWN);

    private final ChatLogView log;
    private final ContextMenu menu = new ContextMenu();

    private MouseTextSelector(ChatLogView log) {
        this.log = log;
    }

    static void enableIn(ChatLogView log) {
        var selector = new MouseTextSelector(log);
        log.addEventHandler(MouseEvent.MOUSE_PRESSED, selector::press);
        log.addEventHandler(MouseEvent.MOUSE_DRAGGED, selector::drag);
        log.setOnContextMenuRequested(selector::offer);
        log.setOnKeyPressed(key -> {
            if (COPY.match(key)) {
                selector.copy();
                key.consume();
            }
        });
        log.focusedProperty().addListener((property, was, focused) -> {
            if (!log.equals(log.getScene().getFocusOwner())) {
                log.select(TextSelection.NONE);
            }
        });
    }

    private void press(MouseEvent press) {
        menu.hide();
        if (press.getButton() == MouseButton.PRIMARY) {
            log.positionAt(new Point2D(press.getSceneX(), press.getSceneY()))
                    .ifPresent(spot -> select(
                            press.getClickCount() > 1
                                    ? TextSelection.ofLine(spot.line())
                                    : new TextSelection(spot, spot)));
        }
    }

    private void drag(MouseEvent drag) {
        if (drag.isPrimaryButtonDown()
                && !drag.isStillSincePress()
                && !log.selection().equals(TextSelection.NONE)) {
            double beyond = drag.getY() - Math.max(0, Math.min(log.getHeight(), drag.getY()));
            if (beyond != 0) {
                log.scrollBy(-beyond);
            }
            log.positionAt(new Point2D(drag.getSceneX(), drag.getSceneY()))
                    .ifPresent(spot -> select(new TextSelection(log.selection().anchor(), spot)));
        }
    }

    private void select(TextSelection selection) {
        if (!selection.isEmpty()) {
            log.requestFocus();
        }
        log.select(selection);
    }

    /** Shows the context menu. With nothing selected, it first selects the line under the pointer. */
    private void offer(ContextMenuEvent request) {
        if (request.isKeyboardTrigger()) {
            return;
        }
        if (log.selection().isEmpty()) {
            log.positionAt(new Point2D(request.getSceneX(), request.getSceneY()))
                    .ifPresent(spot -> select(TextSelection.ofLine(spot.line())));
        }
        menu.getItems().setAll(ChatMenuItems.of(tr("Copy"), this::copy));
        menu.show(log.getScene().getWindow(), request.getScreenX(), request.getScreenY());
    }

    private void copy() {
        if (!log.selection().isEmpty()) {
            SystemClipboard.copy(log.selectedText());
        }
    }
}
