package dev.ninegrid.fx.interaction;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.OpenShop;
import dev.ninegrid.client.Trading;
import dev.ninegrid.game.TradingData;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;

/** Shows what a shop sells on the left, and what it buys on the right. A shop that does only one has one list. */
final class ShopPanel extends ExchangePanel<OpenShop> {
    /** These are listed first. The order then stays, so that no other item slides under a repeated click. */
    private Set<String> carriedAtOpening = Set.of();

    ShopPanel(InteractionRequests requests) {
        super("shop", OpenShop.class, requests);
    }

    @Override
    void onOpened(OpenShop shop) {
        carriedAtOpening = Set.copyOf(
                shop.buys().keySet().stream().filter(item -> carried(item) > 0).toList());
    }

    @Override
    void fill(OpenShop shop) {
        setHeader(labels().translate(shop.title()), shop.currency(), shop.balance());
        left.setVisible(!shop.sells().isEmpty() || shop.buys().isEmpty());
        right.setVisible(!shop.buys().isEmpty());
        left.show(
                labels(),
                tr("Buy"),
                tr("This shop sells nothing."),
                shop.sells().entrySet().stream()
                        .map(price -> row(price, shop.affordable(price.getKey()) > 0))
                        .toList());
        right.show(
                labels(),
                tr("Sell"),
                "",
                shop.buys().entrySet().stream()
                        .sorted(Comparator.comparing(price -> !carriedAtOpening.contains(price.getKey())))
                        .map(price -> row(price, carried(price.getKey()) > 0))
                        .toList());
    }

    private ItemList.Row row(Map.Entry<String, Integer> price, boolean isAvailable) {
        int count = carried(price.getKey());
        return new ItemList.Row(
                price.getKey(),
                count == 0 ? "" : tr("You have %s", ItemLabels.number(count)),
                ItemLabels.number(price.getValue()),
                isAvailable ? ItemList.Emphasis.PLAIN : ItemList.Emphasis.UNAVAILABLE);
    }

    @Override
    int mostOf(OpenShop shop, Selection selected) {
        int count = carried(selected.item());
        return selected.isLeft() ? Math.min(shop.affordable(selected.item()), TradingData.MAX_AMOUNT - count) : count;
    }

    /** What the player cannot afford is sent all the same, since the server's answer says how much is lacking. */
    @Override
    ButtonAction moveAction(OpenShop shop, Selection selected, int count) {
        String item = selected.item();
        Trading trading = requests.client().trading();
        long total = (long) count * (selected.isLeft() ? shop.sells() : shop.buys()).getOrDefault(item, 0);
        return selected.isLeft()
                ? new ButtonAction(
                        tr("Buy %s for %s", ItemLabels.number(count), ItemLabels.number(total)),
                        () -> trading.buy(shop, item, count))
                : new ButtonAction(
                        tr("Sell %s for %s", ItemLabels.number(count), ItemLabels.number(total)),
                        () -> trading.sell(shop, item, count));
    }
}
