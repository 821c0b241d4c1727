package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.api.Event;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.TradingData;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.InvalidRequestException;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.text.UserMessage;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A player's open shop. It reads the shop from the current game version, so a reload changes its prices at once. */
final class ShopInteraction implements OpenInteraction {
    private final ZoneContext context;
    private final ItemExchange exchange;
    private final PlayerEntity player;
    private final Entity keeper;
    private final String name;

    // The view is asked for in every frame, and a shop may have a thousand prices.
    private @Nullable GameData describedWith;
    private Wire.Shop view = Wire.Shop.getDefaultInstance();

    ShopInteraction(ZoneContext context, PlayerEntity player, Entity keeper, String name) {
        this.context = context;
        this.player = player;
        this.keeper = keeper;
        this.name = name;
        exchange = new ItemExchange(context);
    }

    @Override
    public Entity unit() {
        return keeper;
    }

    @Override
    public boolean isValid() {
        return context.game().data().shops().containsKey(name) && exchange.isCurrency(shop().currency());
    }

    private TradingData.ShopKind shop() {
        return Objects.requireNonNull(context.game().data().shops().get(name));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A reload makes a new object, and comparing the contents is slow.
    public void describe(Wire.Interaction.Builder interaction) {
        if (!isValid()) {
            // A reload has removed the shop, which closes with the next frame.
            return;
        }
        TradingData.ShopKind shop = shop();
        int balance = exchange.balanceOf(player, shop.currency());
        if (describedWith != context.game().data() || balance != view.getBalance()) {
            describedWith = context.game().data();
            view = Wire.Shop.newBuilder()
                    .setTitle(shop.title())
                    .setCurrency(shop.currency())
                    .setBalance(balance)
                    .addAllSells(ItemExchange.encode(shop.sells()))
                    .addAllBuys(ItemExchange.encode(shop.buys()))
                    .build();
        }
        interaction.setShop(view);
    }

    @Override
    public boolean handle(Wire.InteractionRequest request) {
        if (!request.hasBuy() && !request.hasSell()) {
            throw OpenInteractions.wrongWindow();
        }
        boolean isPurchase = request.hasBuy();
        Wire.ShopOrder order = isPurchase ? request.getBuy() : request.getSell();
        String item = exchange.requireItem(order.getItem());
        int count = ItemExchange.requireCount(order.getCount(), 1);
        String currency = shop().currency();
        long total = (long) count * priceOf(order, isPurchase);
        // A total that does not fit is refused below, before the event can fire.
        Map<String, Integer> money = exchange.itemsAmong(Map.of(currency, (int) total));
        Map<String, Integer> goods = Map.of(item, count);
        return exchange.run(
                player,
                () -> {
                    exchange.debit(player, isPurchase ? currency : item, isPurchase ? total : count);
                    exchange.credit(player, isPurchase ? item : currency, isPurchase ? count : total);
                },
                new GameEvents.ItemsExchanged(
                        player,
                        Event.ItemsExchanged.Kind.SHOP,
                        isPurchase ? money : goods,
                        isPurchase ? goods : money,
                        keeper,
                        Optional.of(name)));
    }

    /** The order names the price that the player saw, so that nobody pays another. */
    private int priceOf(Wire.ShopOrder order, boolean isPurchase) {
        Integer price = (isPurchase ? shop().sells() : shop().buys()).get(order.getItem());
        UserMessage title = exchange.titleOf(order.getItem());
        if (price == null) {
            throw new InvalidRequestException(
                    isPurchase
                            ? UserMessage.of("This shop does not sell %s.", title)
                            : UserMessage.of("This shop does not buy %s.", title));
        }
        if (price != order.getPrice() || !shop().currency().equals(order.getCurrency())) {
            throw new InvalidRequestException(
                    UserMessage.of("The price of %s has changed. Check it, and try again.", title));
        }
        return price;
    }

    @Override
    public void encode(Nodes.ZoneState.Interaction.Builder state) {
        state.setShop(name);
    }
}
