package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.OpenShop;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.client.Trading;
import dev.ninegrid.client.View;
import dev.ninegrid.world.Unit;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** Makes a load-test bot use the shops and containers that open, and trade with other bots. */
final class RandomTrader {
    private static final int TURNS_PER_REQUEST = 10;

    private final RandomGenerator random;
    private long lastSerial;

    RandomTrader(RandomGenerator random) {
        this.random = random;
    }

    /** Answers requests, shops and trades at once, since they close when the bot walks on. */
    void react(GameClient client, ClientEvent event) {
        if (event instanceof ClientEvent.TradeRequested request) {
            var unused = client.trading().request(request.player());
        } else if (event instanceof ClientEvent.InteractionChanged changed) {
            changed.interaction().ifPresent(open -> {
                boolean isNew = open.serial() != lastSerial;
                lastSerial = open.serial();
                if (isNew) {
                    var unused = firstRequest(client, open);
                } else if (open instanceof OpenTrade trade && trade.canConfirm()) {
                    var unused = client.trading().confirm(trade);
                }
            });
        }
    }

    /** Many are refused, as with a real player. */
    private Optional<CompletableFuture<Void>> firstRequest(GameClient client, Interaction open) {
        Trading trading = client.trading();
        Set<String> carried = client.view().map(view -> view.items().keySet()).orElse(Set.of());
        if (open instanceof OpenShop shop) {
            return random.nextBoolean()
                    ? anyOf(shop.sells().keySet()).map(item -> trading.buy(shop, item, 1))
                    : anyOf(carried).map(item -> trading.sell(shop, item, 1));
        }
        if (open instanceof OpenContainer container) {
            return random.nextBoolean()
                    ? anyOf(container.items().keySet()).map(item -> trading.withdraw(container, item, 1))
                    : anyOf(carried).map(item -> trading.deposit(container, item, 1));
        }
        return open instanceof OpenTrade trade
                ? anyOf(carried).map(item -> trading.offer(trade, item, 1))
                : Optional.empty();
    }

    /** Now and then, asks the nearest player to trade. */
    void takeTurn(GameClient client, View view) {
        if (client.game().data().trade().enabled() && random.nextInt(TURNS_PER_REQUEST) == 0) {
            view.units().stream()
                    .filter(unit -> unit.kind().equals(Unit.PLAYER)
                            && unit.id() != view.self().id())
                    .min(Comparator.comparingInt(
                            unit -> unit.position().distanceTo(view.self().position())))
                    .ifPresent(nearest -> {
                        var unused = client.trading().request(nearest.name());
                    });
        }
    }

    private Optional<String> anyOf(Set<String> names) {
        return names.stream()
                .sorted()
                .skip(random.nextInt(Math.max(1, names.size())))
                .findFirst();
    }
}
