package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Panes;
import dev.ninegrid.fx.draw.Wardrobe;
import dev.ninegrid.fx.view.Hands;
import dev.ninegrid.game.GameData;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The action bar, with the player's readings, the inventory and the latest hint above it. Without a game it is not there. */
public final class Hud extends VBox {
    public static final String INVENTORY_KEY = "I";
    private static final double SLOT_PITCH = 40;
    private static final double LEAST_WIDTH = 280;
    private static final int MAX_SLOTS_IN_ROW = 9;
    private static final double PADDING = 14;

    private final Hands hands;
    private final Label hint = new Label();
    private final PauseTransition hintTime = new PauseTransition(javafx.util.Duration.seconds(3));
    private final Inventory inventory;
    private final Readings readings = new Readings();
    private final FlowPane bar = new FlowPane();
    private final VBox panel = new VBox(readings, bar);
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private @Nullable Wardrobe worn;

    /** The consumer takes an item's link for the chat. */
    public Hud(Hands hands, Consumer<String> link) {
        this.hands = hands;
        inventory = new Inventory(hands::use, link);
        hint.setId("hint");
        hint.setWrapText(true);
        hint.setMouseTransparent(true);
        hint.visibleProperty().bind(hint.textProperty().isNotEmpty());
        hint.managedProperty().bind(hint.visibleProperty());
        hintTime.setOnFinished(over -> hint.setText(""));
        hands.setOnHint(text -> {
            hint.setText(text);
            hintTime.playFromStart();
        });
        bar.getStyleClass().add("slots");
        bar.managedProperty().bind(Bindings.isNotEmpty(bar.getChildren()));
        Panes.floatOverMap(panel, "action-panel");
        panel.visibleProperty().bind(readings.managedProperty().or(bar.managedProperty()));
        setId("hud");
        setPickOnBounds(false);
        getChildren().addAll(hint, inventory, panel);
    }

    public void update(Wardrobe wardrobe, View view) {
        if (!wardrobe.equals(worn)) {
            worn = wardrobe;
            fillBar(wardrobe);
        }
        wardrobe.data()
                .actions()
                .forEach((name, action) ->
                        Objects.requireNonNull(slots.get(name)).showCooldown(view.cooldown(name), action.cooldown()));
        readings.update(wardrobe, view);
        inventory.update(wardrobe, view);
    }

    private void fillBar(Wardrobe wardrobe) {
        slots.clear();
        wardrobe.data().actions().forEach((name, action) -> {
            String title = wardrobe.words().name(action.title());
            var slot = new Slot(
                    new Icon(wardrobe.icon(action.icon()), title),
                    title,
                    wardrobe.words().name(action.description()),
                    action.key(),
                    () -> hands.use(name));
            slot.setId("action-" + name);
            slots.put(name, slot);
        });
        bar.getChildren().setAll(slots.values());
        if (!wardrobe.data().items().isEmpty()) {
            var picture = new Region();
            picture.getStyleClass().add("bag");
            var bag = new Slot(picture, tr("Inventory"), "", INVENTORY_KEY, this::toggleInventory);
            bag.setId("bag");
            bar.getChildren().add(bag);
        }
        setPrefWidth(PADDING
                + Math.max(
                        LEAST_WIDTH,
                        SLOT_PITCH
                                * Math.min(MAX_SLOTS_IN_ROW, bar.getChildren().size())));
    }

    private void toggleInventory() {
        inventory.setVisible(!inventory.isVisible());
    }

    public void closeInventory() {
        inventory.setVisible(false);
    }

    /** What a key does, if it is one of the game's. */
    public Optional<Runnable> useOf(KeyCode code) {
        String key = code.getName().replace("Numpad ", "");
        GameData data = worn == null ? GameData.NONE : worn.data();
        return key.equals(INVENTORY_KEY) && !data.items().isEmpty()
                ? Optional.of(this::toggleInventory)
                : data.actions().entrySet().stream()
                        .filter(action -> action.getValue().key().equals(key))
                        .findFirst()
                        .map(action -> () -> hands.use(action.getKey()));
    }
}
