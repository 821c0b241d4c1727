package dev.ninegrid.fx.play;

import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.input.KeyboardController;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.Workbench;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Routes each key on the play screen to the focused control, the chat, a workbench tool or the player's unit. */
final class KeyDispatcher {
    private final MapView map;
    private final ChatPanel chat;
    private final Workbench workbench;
    private final KeyboardController keyboard;
    private final PanelActions panels;

    /** The panels that keys open and close. */
    interface PanelActions {
        void toggleKeyHelp();

        boolean showsKeyHelp();

        /** Closes the first panel that is open. */
        void closeCards();
    }

    KeyDispatcher(MapView map, ChatPanel chat, Workbench workbench, KeyboardController keyboard, PanelActions panels) {
        this.map = map;
        this.chat = chat;
        this.workbench = workbench;
        this.keyboard = keyboard;
        this.panels = panels;
    }

    void install(Region screen) {
        screen.addEventFilter(KeyEvent.KEY_PRESSED, this::pressAnywhere);
        screen.addEventHandler(KeyEvent.KEY_PRESSED, this::pressUnconsumed);
        screen.addEventFilter(KeyEvent.KEY_RELEASED, keyboard::release);
        screen.addEventHandler(KeyEvent.KEY_TYPED, this::typeUnconsumed);
        screen.addEventFilter(MouseEvent.MOUSE_PRESSED, KeyDispatcher::preventButtonFocus);
        chat.focusWithinProperty().addListener((property, was, typing) -> {
            if (typing) {
                keyboard.releaseAll();
            }
        });
        // Not focusWithin, which stays true once the workbench has been open.
        screen.disabledProperty().addListener((property, was, behindCard) -> {
            if (behindCard) {
                keyboard.releaseAll();
            }
        });
        screen.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(Window::focusedProperty)
                .addListener((property, was, focused) -> {
                    if (Boolean.TRUE.equals(was)) {
                        keyboard.releaseAll();
                    }
                });
    }

    /**
     * Keeps a clicked button from taking the focus, and with it Space and Enter. A button takes the focus on a click
     * only if it is focus traversable.
     */
    private static void preventButtonFocus(MouseEvent press) {
        Stream.iterate(press.getPickResult().getIntersectedNode(), Objects::nonNull, Node::getParent)
                .filter(node -> node instanceof ButtonBase && node.isFocusTraversable())
                .findFirst()
                .ifPresent(button -> {
                    button.setFocusTraversable(false);
                    Platform.runLater(() -> button.setFocusTraversable(true));
                });
    }

    /** Function keys type nothing, so they work in the chat too. */
    private void pressAnywhere(KeyEvent key) {
        if (key.isAltDown() || key.isShortcutDown()) {
            return;
        }
        KeyCode code = key.getCode();
        if (code == KeyCode.F1 || (code == KeyCode.ESCAPE && panels.showsKeyHelp())) {
            panels.toggleKeyHelp();
        } else if (code == KeyCode.ESCAPE && !chat.isTyping()) {
            escape();
        } else if (code == KeyCode.ENTER
                && focusOwner() instanceof ButtonBase button
                && !(button instanceof MenuButton)) {
            // JavaFX leaves Enter to the default button on macOS, and to nobody on a check box.
            button.fire();
        } else if (code == Workbench.SAVE_KEY) {
            workbench.saveJournal().ifPresent(saved -> {
                var unused = saved.whenCompleteAsync(
                        (message, failure) -> {
                            if (failure != null) {
                                chat.warn(FutureFailures.reasonOf(failure));
                            }
                        },
                        Platform::runLater);
            });
        } else if (!workbench.press(code)) {
            return;
        }
        key.consume();
    }

    private void escape() {
        if (!UiControls.containsFocusOwner(chat) && !UiControls.containsFocusOwner(workbench.dock())) {
            panels.closeCards();
        }
        map.requestFocus();
    }

    private void pressUnconsumed(KeyEvent key) {
        if (isTyping() || key.getCode() == KeyCode.TAB) {
            return;
        }
        if (workbench.timeline().isPresent()) {
            if (workbench.timeline().get().press(key)) {
                key.consume();
            }
        } else if (key.getCode() == KeyCode.ENTER) {
            chat.startTyping();
            key.consume();
        } else {
            keyboard.press(key);
        }
    }

    /** By character and not by key, since keyboard layouts put these in different places. */
    private void typeUnconsumed(KeyEvent key) {
        if (isTyping()) {
            return;
        }
        switch (key.getCharacter()) {
            case "+", "=" -> map.camera().zoomIn();
            case "-" -> map.camera().zoomOut();
            case "0" -> map.camera().resetZoom();
            case "/" -> chat.startCommand();
            case " " -> {
                if (!(focusOwner() instanceof ButtonBase)) {
                    map.camera().recentre();
                }
            }
            default -> {}
        }
    }

    private boolean isTyping() {
        return focusOwner() instanceof TextInputControl;
    }

    private @Nullable Node focusOwner() {
        return map.getScene() == null ? null : map.getScene().getFocusOwner();
    }
}
