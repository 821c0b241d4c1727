package dev.ninegrid.fx.interaction;

import dev.ninegrid.client.GameInfo;
import dev.ninegrid.fx.hud.IconView;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.game.GameData;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** The translated name, description and icon of an item, or of an attribute that serves as a currency. */
record ItemLabels(GameAssets assets) {
    static final ItemLabels NONE = new ItemLabels(new GameAssets(GameInfo.NONE, null));

    private Optional<GameData.ItemKind> kindOf(String item) {
        return Optional.ofNullable(assets.data().items().get(item));
    }

    String nameOf(String item) {
        return translate(kindOf(item)
                .map(GameData.ItemKind::name)
                .orElseGet(() -> assets.data().counters().getOrDefault(item, item)));
    }

    String descriptionOf(String item) {
        return translate(kindOf(item).map(GameData.ItemKind::description).orElse(""));
    }

    boolean isTradable(String item) {
        return kindOf(item).map(GameData.ItemKind::tradable).orElse(true);
    }

    Node iconOf(String item, int side) {
        return kindOf(item)
                .<Node>map(kind -> new IconView(assets.icon(kind.icon()), nameOf(item), side))
                .orElseGet(() -> coin(side));
    }

    /** An attribute has no icon of its own. */
    private static Node coin(int side) {
        var coin = new Region();
        coin.getStyleClass().add("coin");
        coin.setMinSize(side, side);
        coin.setMaxSize(side, side);
        return coin;
    }

    /** The names of the game's items that pass a test, in the game's order. */
    Stream<String> itemsWhere(Predicate<String> test) {
        return assets.data().items().keySet().stream().filter(test);
    }

    String translate(String gameText) {
        return assets.translator().name(gameText);
    }

    /** With separators, so that 10,000 is not taken for 100,000. */
    static String number(long amount) {
        return String.format(Locale.ROOT, "%,d", amount);
    }

    static String count(long amount) {
        return "×" + number(amount);
    }
}
