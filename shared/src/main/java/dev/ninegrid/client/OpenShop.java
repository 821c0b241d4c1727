package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.game.TradingData;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A shop that the player has open. Use it with {@link Trading#buy} and {@link Trading#sell}.
 *
 * @param currency the name of the item or attribute that prices are in
 * @param balance how much of the currency the player has
 * @param sells the price of one of each item that the player can buy, in the shop's order
 * @param buys what the shop pays for one of each item
 */
public record OpenShop(
        long serial,
        OptionalInt unit,
        String title,
        String currency,
        int balance,
        Map<String, Integer> sells,
        Map<String, Integer> buys)
        implements Interaction {
    @Internal
    public OpenShop {}

    /** The most of an item that the balance pays for; 0 if the shop does not sell it. */
    public int affordable(String item) {
        Integer price = sells.get(item);
        return price == null
                ? 0
                : price == 0 ? TradingData.MAX_AMOUNT : Math.min(TradingData.MAX_AMOUNT, Math.max(0, balance) / price);
    }
}
