package dev.ninegrid.client;

import java.util.concurrent.CompletableFuture;

/**
 * A client's requests to shops, containers and other players. Each takes the {@linkplain GameClient#interaction
 * interaction} as the player saw it, and is refused if that has closed. Its future completes when the view shows the
 * result, or fails with the reason, in which case nothing has changed hands.
 */
public interface Trading {
    /** Buys at the price that the given shop shows. It is refused if the price has changed. */
    CompletableFuture<Void> buy(OpenShop shop, String item, int count);

    /** Sells at the price that the given shop shows. It is refused if the price has changed. */
    CompletableFuture<Void> sell(OpenShop shop, String item, int count);

    /** Moves items from the inventory into a container or the player's storage. */
    CompletableFuture<Void> deposit(OpenContainer container, String item, int count);

    /** Moves items from a container or the player's storage into the inventory. */
    CompletableFuture<Void> withdraw(OpenContainer container, String item, int count);

    /** Takes whatever the container holds when the request arrives. */
    CompletableFuture<Void> withdrawAll(OpenContainer container);

    /** Asks a nearby player to trade. If that player has asked first, it accepts, and the trade opens. */
    CompletableFuture<Void> request(String player);

    /** Declines a {@linkplain ClientEvent.TradeRequested request}. That player cannot ask again for two minutes. */
    CompletableFuture<Void> decline(String player);

    /** Sets how much of an item, or of the trade's currency, is on offer. An amount of 0 takes it back. */
    CompletableFuture<Void> offer(OpenTrade trade, String item, int amount);

    /** Agrees to exactly the offers in the given state. The second confirmation completes the trade. */
    CompletableFuture<Void> confirm(OpenTrade trade);
}
