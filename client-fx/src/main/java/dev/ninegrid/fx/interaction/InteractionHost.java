package dev.ninegrid.fx.interaction;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.hud.HudPanel;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.text.UserMessage;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Shows what the player has open in the panel for its kind, and gives that panel its keys. Play continues meanwhile. */
public final class InteractionHost extends VBox implements HudPanel {
    private final GameClient client;
    private final MapView map;
    private final StrayInputGuard guard;
    private final List<InteractionPanel> panels;
    private final Label refusal = new Label();

    /** The keys whose last press a panel has used, and that are still down. */
    private final Set<KeyCode> usedKeys = EnumSet.noneOf(KeyCode.class);

    private @Nullable Interaction open;
    private @Nullable InteractionPanel panel;
    private @Nullable GameAssets assets;
    private CompletableFuture<Void> pending = CompletableFuture.completedFuture(null);
    private boolean playerHasEnded;
    private boolean swallowsTyped;

    public InteractionHost(GameClient client, MapView map) {
        this.client = client;
        this.map = map;
        guard = new StrayInputGuard(client::clockNanos);
        var requests = new Requests();
        panels = List.of(
                new DialogPanel(requests, map::portraitOf),
                new ShopPanel(requests),
                new ContainerPanel(requests),
                new TradePanel(requests));
        setId("interaction");
        UiControls.floatOverMap(this, "window");
        refusal.setId("refusal");
        refusal.getStyleClass().add("problem");
        refusal.setWrapText(true);
        refusal.visibleProperty().bind(refusal.textProperty().isNotEmpty());
        refusal.managedProperty().bind(refusal.visibleProperty());
        setVisible(false);
    }

    /**
     * Takes the panel's keys from the screen before the game gets them.
     *
     * @param isBound whether the player has bound a key. Of those keys, a panel gets only the arrows
     */
    public void listenTo(Node screen, Predicate<KeyCode> isBound) {
        screen.addEventFilter(KeyEvent.KEY_PRESSED, key -> press(key, isBound));
        screen.addEventFilter(KeyEvent.KEY_RELEASED, key -> {
            guard.released(key.getCode());
            usedKeys.remove(key.getCode());
            swallowsTyped = false;
        });
        screen.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (swallowsTyped || (isTyping() && guard.isHeldOver())) {
                key.consume();
            }
        });
        screen.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(Window::focusedProperty)
                .addListener((property, was, focused) -> releaseKeys());
        screen.disabledProperty().addListener((property, was, behindCard) -> releaseKeys());
    }

    private void releaseKeys() {
        guard.releaseAll();
        usedKeys.clear();
    }

    private void press(KeyEvent key, Predicate<KeyCode> isBound) {
        KeyCode code = key.getCode();
        guard.pressed(code);
        swallowsTyped = false;
        if (key.isConsumed() || key.isAltDown() || key.isShortcutDown() || !hasKeyboard()) {
            return;
        }
        // The repeats of a key that has answered must neither answer again, nor reach the game once the panel is gone.
        // Nor may a held Enter or Space buy or confirm again and again.
        boolean mayRepeat = panel != null && !guard.isHeldOver() && code != KeyCode.ENTER && code != KeyCode.SPACE;
        if (guard.isTypingInterrupted() || (usedKeys.contains(code) && !mayRepeat)) {
            swallowsTyped = true;
        } else if (panel != null && !guard.isHeldOver() && (code.isArrowKey() || !isBound.test(code))) {
            swallowsTyped = panel.press(key);
            if (swallowsTyped && code.isDigitKey() && !guard.isSettled()) {
                guard.restart();
            }
        }
        if (swallowsTyped) {
            usedKeys.add(code);
            key.consume();
        }
    }

    private boolean hasKeyboard() {
        return UiControls.containsFocusOwner(map) || UiControls.containsFocusOwner(this);
    }

    private boolean isTyping() {
        return UiControls.containsFocusOwner(this) && getScene().getFocusOwner() instanceof TextInputControl;
    }

    @Override
    public void update(GameAssets current, View view) {
        Interaction next = client.interaction().orElse(null);
        if (next == null ? open != null : !next.equals(open) || !current.equals(assets)) {
            assets = current;
            show(next, current);
        }
        if (panel != null) {
            panel.update(view);
        }
    }

    private void show(@Nullable Interaction next, GameAssets current) {
        if (next == null || open == null || next.serial() != open.serial()) {
            if (isTyping() && !playerHasEnded) {
                guard.typingInterrupted();
            }
            if (UiControls.containsFocusOwner(this)) {
                map.requestFocus();
            }
            playerHasEnded = false;
            refusal.setText("");
            guard.opened();
        }
        open = next;
        panel = null;
        for (InteractionPanel candidate : panels) {
            if (next != null && panel == null && candidate.show(next, current)) {
                panel = candidate;
            }
        }
        if (panel != null && !getChildren().contains(panel.node())) {
            setVgrow(panel.node(), Priority.ALWAYS);
            getChildren().setAll(panel.node(), refusal);
        }
        setVisible(panel != null);
    }

    @Override
    public boolean close() {
        if (open == null || open.isRequired()) {
            return false;
        }
        send(client.dismiss(open));
        return true;
    }

    private void send(CompletableFuture<Void> request) {
        pending = request;
        playerHasEnded = true;
        refusal.setText("");
        var unused = request.whenCompleteAsync(
                (done, failure) -> {
                    if (failure != null && assets != null) {
                        playerHasEnded = false;
                        Throwable cause = failure instanceof CompletionException && failure.getCause() != null
                                ? failure.getCause()
                                : failure;
                        String reason = assets.translator().notice(UserMessage.from(cause));
                        if (panel == null || !panel.showRefusal(reason)) {
                            refusal.setText(reason);
                        }
                    }
                },
                Platform::runLater);
    }

    private final class Requests implements InteractionRequests {
        @Override
        public GameClient client() {
            return client;
        }

        @Override
        public boolean acceptsInput() {
            return pending.isDone() && guard.isSettled();
        }

        @Override
        public void send(CompletableFuture<Void> request) {
            InteractionHost.this.send(request);
        }

        @Override
        public void dismiss() {
            close();
        }

        @Override
        public boolean hasKeyboard() {
            return InteractionHost.this.hasKeyboard();
        }
    }
}
