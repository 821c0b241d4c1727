package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.api.Event;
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
import java.util.Optional;

/** A player's open container: either a unit's items, which all players share, or the player's own storage. */
final class ContainerInteraction implements OpenInteraction {
    private final ZoneContext context;
    private final ItemExchange exchange;
    private final PlayerEntity player;
    private final Entity unit;
    private final boolean isStorage;

    ContainerInteraction(ZoneContext context, PlayerEntity player, Entity unit, boolean isStorage) {
        this.context = context;
        this.player = player;
        this.unit = unit;
        this.isStorage = isStorage;
        exchange = new ItemExchange(context);
    }

    @Override
    public Entity unit() {
        return unit;
    }

    private Map<String, Integer> contents() {
        return isStorage ? player.storedItems() : unit.items();
    }

    /** What is put into a unit that is not saved, or that is deleted with its private instance, would be destroyed. */
    private boolean acceptsDeposits() {
        return isStorage || (unit.isSaved() && unit.kindData().saved() && !context.isPrivate());
    }

    @Override
    public void describe(Wire.Interaction.Builder interaction) {
        interaction
                .getContainerBuilder()
                .setTitle(unit.name())
                .setIsStorage(isStorage)
                .setAcceptsDeposits(acceptsDeposits())
                .addAllItems(ItemExchange.encode(contents()));
    }

    @Override
    public boolean handle(Wire.InteractionRequest request) {
        return switch (request.getKindCase()) {
            case DEPOSIT ->
                deposit(
                        exchange.requireItem(request.getDeposit().getItem()),
                        ItemExchange.requireCount(request.getDeposit().getAmount(), 1));
            case WITHDRAW ->
                withdraw(Map.of(
                        exchange.requireItem(request.getWithdraw().getItem()),
                        ItemExchange.requireCount(request.getWithdraw().getAmount(), 1)));
            case WITHDRAW_ALL -> withdraw(contents());
            default -> throw OpenInteractions.wrongWindow();
        };
    }

    private boolean deposit(String item, int count) {
        if (!acceptsDeposits()) {
            throw new InvalidRequestException(UserMessage.of("Nothing can be left here, since it would be lost."));
        }
        if (!isStorage && !exchange.isTradable(item)) {
            throw new InvalidRequestException(
                    UserMessage.of("%s cannot be passed on to other players.", exchange.titleOf(item)));
        }
        Runnable steps = () -> {
            exchange.debit(player, item, count);
            change(item, count);
        };
        return exchange.run(player, steps, event(Map.of(item, count), Map.of()));
    }

    private boolean withdraw(Map<String, Integer> items) {
        if (items.isEmpty()) {
            throw new InvalidRequestException(UserMessage.of("There is nothing to take."));
        }
        Runnable steps = () -> items.forEach((item, count) -> {
            change(item, -count);
            exchange.credit(player, item, count);
        });
        return exchange.run(player, steps, event(Map.of(), items));
    }

    private void change(String item, int by) {
        int count = isStorage ? player.storage().items().getOrDefault(item, 0) : unit.count(item);
        if (count + by < 0) {
            throw new InvalidRequestException(
                    UserMessage.of("There is not that much %s here: %d left.", exchange.titleOf(item), count));
        }
        if (count + by > TradingData.MAX_AMOUNT) {
            throw new InvalidRequestException(UserMessage.of(
                    "There is no room for more than %d %s.", TradingData.MAX_AMOUNT, exchange.titleOf(item)));
        }
        if (isStorage) {
            player.storage().setCount(item, count + by);
        } else if (by > 0) {
            unit.give(item, by);
        } else {
            unit.take(item, -by);
        }
    }

    private GameEvents.ItemsExchanged event(Map<String, Integer> gave, Map<String, Integer> got) {
        var kind = isStorage ? Event.ItemsExchanged.Kind.STORAGE : Event.ItemsExchanged.Kind.CONTAINER;
        return new GameEvents.ItemsExchanged(player, kind, gave, got, unit, Optional.empty());
    }

    @Override
    public void encode(Nodes.ZoneState.Interaction.Builder state) {
        state.setContainerIsStorage(isStorage);
    }
}
