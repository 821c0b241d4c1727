package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.FittingScrollPane;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.game.GameData;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lists the player's items. Each can be linked in the chat, and some can be used. */
public final class InventoryPanel extends VBox implements HudPanel {
    private static final double MAX_HEIGHT = 260;

    private final Label title = new Label();
    private final GridPane rows = new GridPane();
    private final Consumer<String> use;
    private final Consumer<String> link;
    private @Nullable GameAssets shownWith;
    private Map<String, Long> shown = Map.of();

    /** The first consumer is given an action's name, and the second an item's chat link. */
    public InventoryPanel(Consumer<String> use, Consumer<String> link) {
        this.use = use;
        this.link = link;
        setId("inventory");
        UiControls.floatOverMap(this, "window");
        getStyleClass().add("inventory");
        rows.getStyleClass().add("rows");

        title.getStyleClass().add("heading");
        var scroll = new FittingScrollPane(rows, MAX_HEIGHT);
        getChildren().addAll(title, scroll);
        setVisible(false);
    }

    public void toggle() {
        setVisible(!isVisible());
    }

    @Override
    public boolean close() {
        boolean wasOpen = isVisible();
        setVisible(false);
        return wasOpen;
    }

    @Override
    public void update(GameAssets assets, View view) {
        if (!isVisible() || (assets.equals(shownWith) && view.items().equals(shown))) {
            return;
        }
        shownWith = assets;
        shown = view.items();
        title.setText(tr("Inventory"));
        Node focused = getScene().getFocusOwner();
        boolean hadKeyboard = UiControls.containsFocusOwner(rows);
        rows.getChildren().clear();
        assets.data()
                .items()
                .forEach((name, item) ->
                        Optional.ofNullable(shown.get(name)).ifPresent(count -> add(assets, name, item, count)));
        if (rows.getChildren().isEmpty()) {
            rows.add(new Label(tr("You carry nothing yet.")), 0, 0);
        }
        if (hadKeyboard) {
            Optional.ofNullable(rows.lookup("#" + focused.getId())).ifPresent(Node::requestFocus);
        }
    }

    private void add(GameAssets assets, String name, GameData.ItemKind item, long count) {
        String shownName = assets.translator().name(item.name());
        var description = new Label(assets.translator().name(item.description()));
        description.getStyleClass().addAll("muted", "small-print");
        description.setWrapText(true);
        var texts = new VBox(new Label(shownName + " \u00d7 " + count), description);
        GridPane.setHgrow(texts, Priority.ALWAYS);
        var buttons = new HBox(
                4,
                UiControls.button(
                        "link-" + name, trAs("verb", "Link"), () -> link.accept("[item:" + item.name() + "]")));
        if (!item.use().isEmpty()) {
            buttons.getChildren().add(0, UiControls.button("use-" + name, tr("Use"), () -> use.accept(item.use())));
        }
        buttons.setAlignment(Pos.CENTER_RIGHT);
        buttons.setMinWidth(USE_PREF_SIZE);
        rows.addRow(rows.getRowCount(), new IconView(assets.icon(item.icon()), shownName), texts, buttons);
    }
}
