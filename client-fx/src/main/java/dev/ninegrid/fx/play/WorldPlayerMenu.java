package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.layout.Region;

/** Opens the menu of a player on the map: for the one who was right-clicked, or by key for the nearest few. */
final class WorldPlayerMenu {
    private static final int MAX_LISTED = 10;

    private final Region map;
    private final ChatPanel chat;
    private final Consumer<String> hint;
    private ContextMenu shown = new ContextMenu();

    WorldPlayerMenu(Region map, ChatPanel chat, Consumer<String> hint) {
        this.map = map;
        this.chat = chat;
        this.hint = hint;
    }

    void showFor(Unit player, Point2D onScreen) {
        show(chat.menuFor(player.name()), onScreen);
    }

    void showNearest(View view) {
        List<Unit> nearest = view.units().stream()
                .filter(unit -> unit.isPlayer() && unit.id() != view.self().id())
                .sorted(Comparator.comparingInt(
                        unit -> unit.position().distanceTo(view.self().position())))
                .limit(MAX_LISTED)
                .toList();
        Point2D besideUnit = map.localToScreen(map.getWidth() / 2 + 40, map.getHeight() / 3);
        if (nearest.isEmpty()) {
            hint.accept(tr("No other player is nearby."));
        } else if (nearest.size() == 1) {
            showFor(nearest.get(0), besideUnit);
        } else {
            show(new ContextMenu(nearest.stream().map(this::submenu).toArray(Menu[]::new)), besideUnit);
        }
    }

    private Menu submenu(Unit player) {
        var menu = new Menu(UntrustedText.isolated(player.name()));
        menu.setMnemonicParsing(false);
        menu.getItems().setAll(List.copyOf(chat.menuFor(player.name()).getItems()));
        return menu;
    }

    private void show(ContextMenu menu, Point2D onScreen) {
        shown.hide();
        shown = menu;
        menu.show(map.getScene().getWindow(), onScreen.getX(), onScreen.getY());
    }
}
