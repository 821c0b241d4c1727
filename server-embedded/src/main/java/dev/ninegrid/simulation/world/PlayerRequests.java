package dev.ninegrid.simulation.world;

import dev.ninegrid.protocol.wire.Wire;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds the requests that a client sends about what its player has open: a dialog, a shop, a container or a trade. */
public record PlayerRequests(Wire.Interaction open) {
    public Wire.Act.Builder choose(String option, String text) {
        return act(request ->
                request.setChoice(Wire.Choice.newBuilder().setOption(option).setText(text)));
    }

    public Wire.Act.Builder close() {
        return act(request -> request.setClose(true));
    }

    public Wire.Act.Builder buy(String item, int count) {
        return act(request -> request.setBuy(order(open.getShop().getSellsList(), item, count)));
    }

    public Wire.Act.Builder sell(String item, int count) {
        return act(request -> request.setSell(order(open.getShop().getBuysList(), item, count)));
    }

    private Wire.ShopOrder.Builder order(List<Wire.ItemAmount> prices, String item, int count) {
        var order = Wire.ShopOrder.newBuilder()
                .setItem(item)
                .setCount(count)
                .setCurrency(open.getShop().getCurrency());
        prices.stream()
                .filter(price -> price.getItem().equals(item))
                .forEach(price -> order.setPrice(price.getAmount()));
        return order;
    }

    public Wire.Act.Builder deposit(String item, int count) {
        return act(request -> request.setDeposit(amount(item, count)));
    }

    public Wire.Act.Builder withdraw(String item, int count) {
        return act(request -> request.setWithdraw(amount(item, count)));
    }

    public Wire.Act.Builder withdrawAll() {
        return act(request -> request.setWithdrawAll(true));
    }

    public Wire.Act.Builder offer(String item, int count) {
        return act(request -> request.setOffer(amount(item, count)));
    }

    public Wire.Act.Builder confirmTrade() {
        return act(request -> request.setConfirmTrade(open.getTrade().getRevision()));
    }

    private static Wire.ItemAmount.Builder amount(String item, int amount) {
        return Wire.ItemAmount.newBuilder().setItem(item).setAmount(amount);
    }

    private Wire.Act.Builder act(UnaryOperator<Wire.InteractionRequest.Builder> kind) {
        return Wire.Act.newBuilder()
                .setInteraction(kind.apply(Wire.InteractionRequest.newBuilder().setSerial(open.getSerial())));
    }
}
