package dev.ninegrid.client.net;

import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.OpenShop;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.client.Trading;
import dev.ninegrid.protocol.wire.Wire;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Encodes the requests of {@link Trading}. */
public final class TradingClient implements Trading {
    private final Function<Wire.Act.Builder, CompletableFuture<Void>> sender;

    public TradingClient(Function<Wire.Act.Builder, CompletableFuture<Void>> sender) {
        this.sender = sender;
    }

    @Override
    public CompletableFuture<Void> buy(OpenShop shop, String item, int count) {
        return send(shop, request -> request.setBuy(order(shop, shop.sells(), item, count)));
    }

    @Override
    public CompletableFuture<Void> sell(OpenShop shop, String item, int count) {
        return send(shop, request -> request.setSell(order(shop, shop.buys(), item, count)));
    }

    private static Wire.ShopOrder.Builder order(OpenShop shop, Map<String, Integer> prices, String item, int count) {
        return Wire.ShopOrder.newBuilder()
                .setItem(shortened(item))
                .setCount(count)
                .setPrice(prices.getOrDefault(item, 0))
                .setCurrency(shop.currency());
    }

    @Override
    public CompletableFuture<Void> deposit(OpenContainer container, String item, int count) {
        return send(container, request -> request.setDeposit(amount(item, count)));
    }

    @Override
    public CompletableFuture<Void> withdraw(OpenContainer container, String item, int count) {
        return send(container, request -> request.setWithdraw(amount(item, count)));
    }

    @Override
    public CompletableFuture<Void> withdrawAll(OpenContainer container) {
        return send(container, request -> request.setWithdrawAll(true));
    }

    @Override
    public CompletableFuture<Void> request(String player) {
        return sender.apply(Wire.Act.newBuilder().setTradeWith(shortened(player)));
    }

    @Override
    public CompletableFuture<Void> decline(String player) {
        return sender.apply(Wire.Act.newBuilder().setDeclineTrade(shortened(player)));
    }

    @Override
    public CompletableFuture<Void> offer(OpenTrade trade, String item, int amount) {
        return send(trade, request -> request.setOffer(amount(item, amount)));
    }

    @Override
    public CompletableFuture<Void> confirm(OpenTrade trade) {
        return send(trade, request -> request.setConfirmTrade(trade.revision()));
    }

    private static Wire.ItemAmount.Builder amount(String item, int amount) {
        return Wire.ItemAmount.newBuilder().setItem(shortened(item)).setAmount(amount);
    }

    /** No name is this long, and a message over the size limit would end the connection. */
    private static String shortened(String name) {
        return name.substring(0, Math.min(name.length(), 200));
    }

    private CompletableFuture<Void> send(Interaction seen, Consumer<Wire.InteractionRequest.Builder> kind) {
        var act = Wire.Act.newBuilder();
        kind.accept(act.getInteractionBuilder().setSerial(seen.serial()));
        return sender.apply(act);
    }
}
