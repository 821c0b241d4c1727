package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.input.ActionController;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.game.GameData;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The action bar, with the player's stats above it. It is empty without a game. */
public final class Hud extends VBox implements HudPanel {
    public static final String INVENTORY_KEY = "I";
    private static final double SLOT_PITCH = 40;
    private static final double MIN_WIDTH = 280;
    private static final int MAX_SLOTS_IN_ROW = 10;
    private static final double PADDING = 14;

    private final ActionController actions;
    private final Runnable toggleInventory;
    private final PlayerStatsPanel stats = new PlayerStatsPanel();
    private final FlowPane bar = new FlowPane();
    private final Map<String, ActionSlot> slots = new LinkedHashMap<>();
    private @Nullable GameAssets shownAssets;

    public Hud(ActionController actions, Runnable toggleInventory) {
        this.actions = actions;
        this.toggleInventory = toggleInventory;
        bar.getStyleClass().add("slots");
        bar.managedProperty().bind(Bindings.isNotEmpty(bar.getChildren()));
        UiControls.floatOverMap(this, "action-panel");
        visibleProperty().bind(stats.managedProperty().or(bar.managedProperty()));
        setId("hud");
        getChildren().addAll(stats, bar);
    }

    @Override
    public void update(GameAssets assets, View view) {
        if (!assets.equals(shownAssets)) {
            shownAssets = assets;
            fillBar(assets);
        }
        slots.forEach((name, slot) -> slot.showCooldown(
                view.cooldown(name),
                Objects.requireNonNull(assets.data().actions().get(name)).cooldown()));
        stats.update(assets, view);
    }

    private void fillBar(GameAssets assets) {
        slots.clear();
        assets.data().actions().forEach((name, action) -> {
            if (!action.inBar()) {
                return;
            }
            String title = assets.translator().name(action.title());
            var slot = new ActionSlot(
                    new IconView(assets.icon(action.icon()), title),
                    title,
                    assets.translator().name(action.description()),
                    action.key(),
                    () -> actions.use(name));
            slot.setId("action-" + name);
            slots.put(name, slot);
        });
        bar.getChildren().setAll(slots.values());
        if (!assets.data().items().isEmpty()) {
            var picture = new Region();
            picture.getStyleClass().add("bag");
            var bag = new ActionSlot(picture, tr("Inventory"), "", INVENTORY_KEY, toggleInventory);
            bag.setId("bag");
            bar.getChildren().add(bag);
        }
        double count = bar.getChildren().size();
        double rows = Math.max(1, Math.ceil(count / MAX_SLOTS_IN_ROW));
        setPrefWidth(PADDING + Math.max(MIN_WIDTH, SLOT_PITCH * Math.ceil(count / rows)));
    }

    /** What a key does, if it is bound to one of the game's actions or opens the inventory. */
    public Optional<Runnable> actionFor(KeyCode code) {
        String key = code.getName().replace("Numpad ", "");
        GameData data = shownAssets == null ? GameData.NONE : shownAssets.data();
        return key.equals(INVENTORY_KEY) && !data.items().isEmpty()
                ? Optional.of(toggleInventory)
                : data.actions().entrySet().stream()
                        .filter(action -> action.getValue().key().equals(key))
                        .findFirst()
                        .map(action -> () -> actions.use(action.getKey()));
    }
}
