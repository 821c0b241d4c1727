package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.FittingScrollPane;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.game.GameData;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lists the player's items. Each can be linked in the chat, and some can be used. */
public final class InventoryPanel extends VBox implements HudPanel {
    private static final double MAX_HEIGHT = 260;

    private final Label title = new Label();
    private final Button closeButton = UiControls.button("close-inventory", "", this::toggle);
    private final VBox rows = new VBox(3);
    private final Consumer<String> use;
    private final Consumer<String> link;
    private @Nullable GameAssets shownWith;
    private Map<String, Long> shown = Map.of();

    /** The first consumer is given the name of an item to use, and the second an item's chat link. */
    public InventoryPanel(Consumer<String> use, Consumer<String> link) {
        this.use = use;
        this.link = link;
        setId("inventory");
        UiControls.floatOverMap(this, "window");
        getStyleClass().add("inventory");
        title.getStyleClass().add("title");
        title.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(title, Priority.ALWAYS);
        var header = new HBox(title, closeButton);
        header.getStyleClass().add("buttons");
        var scroll = new FittingScrollPane(rows, MAX_HEIGHT);
        getChildren().addAll(header, scroll);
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
        closeButton.setText(tr("Close (Esc)"));
        Node focused = getScene().getFocusOwner();
        boolean hadKeyboard = UiControls.containsFocusOwner(rows);
        rows.getChildren().clear();
        assets.data()
                .items()
                .forEach((name, item) ->
                        Optional.ofNullable(shown.get(name)).ifPresent(count -> add(assets, name, item, count)));
        if (rows.getChildren().isEmpty()) {
            rows.getChildren().add(new Label(tr("You carry nothing yet.")));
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
        var heading = new Label(String.format(Locale.ROOT, "%s × %,d", shownName, count));
        heading.setWrapText(true);
        var texts = new VBox(heading);
        if (!description.getText().isEmpty()) {
            texts.getChildren().add(description);
        }
        texts.setAlignment(Pos.CENTER_LEFT);
        HBox.setHgrow(texts, Priority.ALWAYS);
        var buttons = new HBox(
                4,
                UiControls.button(
                        "link-" + name, trAs("verb", "Link"), () -> link.accept("[item:" + item.name() + "]")));
        if (!item.use().isEmpty()) {
            buttons.getChildren().add(0, UiControls.button("use-" + name, tr("Use"), () -> use.accept(name)));
        }
        buttons.setAlignment(Pos.CENTER_RIGHT);
        buttons.setMinWidth(USE_PREF_SIZE);
        var row = new HBox(new IconView(assets.icon(item.icon()), shownName), texts, buttons);
        row.getStyleClass().add("list-row");
        rows.getChildren().add(row);
    }
}
