package dev.ninegrid.game;

import dev.ninegrid.world.Position;
import java.util.Map;
import java.util.Set;

/** The {@code shops} and {@code trade} entries of {@code game.json}. */
public final class TradingData {
    /** The most that a price, or a unit's count of one item, can be. */
    public static final int MAX_AMOUNT = 999_999_999;

    private static final int MAX_TITLE_LENGTH = 100;
    private static final int DEFAULT_RANGE = 8;
    private static final int MAX_RANGE = 1_000;

    private TradingData() {}

    /**
     * A shop with unlimited stock. Its tables give the price of one of each item, in the order of display.
     *
     * @param currency an item or, if the game has none of that name, an integer attribute
     */
    public record ShopKind(String title, String currency, Map<String, Integer> sells, Map<String, Integer> buys) {}

    /**
     * Whether and how players may trade with each other.
     *
     * @param range in thousandths of a tile
     * @param currency an integer attribute that may be offered beside items; empty for none
     */
    public record TradeSettings(boolean enabled, int range, String currency) {
        public static final TradeSettings OFF = new TradeSettings(false, DEFAULT_RANGE * Position.PER_TILE, "");
    }

    static ShopKind readShop(GameJsonObject shop, String name, Set<String> items) throws GameException {
        String title = shop.text("title", name).strip();
        if (title.isEmpty() || title.length() > MAX_TITLE_LENGTH) {
            throw shop.invalid("title", "needs 1 to " + MAX_TITLE_LENGTH + " characters.");
        }
        String currency = shop.text("currency", "");
        if (!GameNames.isValid(currency)) {
            throw shop.invalid("currency", "needs the name of an item or of an integer attribute, such as \"coin\".");
        }
        GameJsonObject.EntryParser<Integer> price = (table, item) -> {
            if (!items.contains(item)) {
                throw table.invalid(
                        item, "is not in \"items\". Add it, or correct it; " + GameNames.choices(items) + ".");
            }
            if (item.equals(currency)) {
                throw table.invalid(item, "is the shop's own currency. Remove it here.");
            }
            if (!table.has(item)) {
                throw table.invalid(item, "is null. Give a price, or leave it out.");
            }
            return table.integer(item, 0, MAX_AMOUNT, 0);
        };
        return new ShopKind(title, currency, shop.table("sells", price), shop.table("buys", price));
    }

    /** The entry is true, false, or an object, which also switches trading on. */
    static TradeSettings readTrade(GameJsonObject root) throws GameException {
        if (!root.isObject("trade")) {
            return new TradeSettings(root.flag("trade"), TradeSettings.OFF.range(), "");
        }
        Set<String> items = root.namesIn("items");
        return root.object("trade", trade -> {
            String currency = trade.text("currency", "");
            if (items.contains(currency)) {
                throw trade.invalid("currency", "is an item, and items can be offered anyway. Leave it out.");
            }
            if (!currency.isEmpty() && !GameNames.isValid(currency)) {
                throw trade.invalid("currency", "cannot name an attribute. Use " + GameNames.FORM + ".");
            }
            double tiles = trade.number("range", 1, MAX_RANGE, DEFAULT_RANGE);
            return new TradeSettings(true, (int) Math.round(tiles * Position.PER_TILE), currency);
        });
    }
}
