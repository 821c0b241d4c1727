package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.TradingData;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.EngineCause;
import dev.ninegrid.server.game.rules.InvalidRequestException;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The steps that shops, containers and trades share. Each step checks before it changes, and refuses by throwing, which
 * rolls back the steps before it.
 *
 * <p>A currency is named like an item. If the game has no item of that name, it is an integer attribute.
 */
final class ItemExchange {
    private final ZoneContext context;

    ItemExchange(ZoneContext context) {
        this.context = context;
    }

    /** Runs the steps and then the events' handlers in one transaction. Returns false if a handler has failed. */
    boolean run(PlayerEntity player, Runnable steps, GameEvents.ItemsExchanged... events) {
        EngineCause cause = switch (events[0].kind()) {
            case SHOP -> EngineCause.SHOP;
            case CONTAINER -> EngineCause.CONTAINER;
            case STORAGE -> EngineCause.STORAGE;
            case TRADE -> EngineCause.TRADE;
        };
        return context.causes()
                .get(cause, player, () -> context.dispatcher().runRequestWithEvents(steps, List.of(events), player));
    }

    boolean isItem(String name) {
        return context.game().data().items().containsKey(name);
    }

    boolean isTradable(String item) {
        GameData.ItemKind kind = context.game().data().items().get(item);
        return kind != null && kind.tradable();
    }

    boolean isCurrency(String name) {
        Attribute<?> declared = context.game().rules().attribute(name);
        return isItem(name) || (declared != null && declared.type() == Integer.class);
    }

    /** What players call an item or a currency. */
    UserMessage titleOf(String name) {
        GameData data = context.game().data();
        GameData.ItemKind item = data.items().get(name);
        return UserMessage.gameText(item != null ? item.name() : data.counters().getOrDefault(name, name));
    }

    /** Checks an item that a client has named. */
    String requireItem(String item) {
        if (!isItem(item)) {
            throw new InvalidRequestException(UserMessage.of("There is no item '%s'.", UntrustedText.excerpt(item)));
        }
        return item;
    }

    /** Checks a count that a client has sent. */
    static int requireCount(int count, int least) {
        if (count < least || count > TradingData.MAX_AMOUNT) {
            throw new InvalidRequestException(
                    UserMessage.of("Give an amount from %d to %d.", least, TradingData.MAX_AMOUNT));
        }
        return count;
    }

    /** How much a player has of an item or a currency. */
    int balanceOf(PlayerEntity player, String name) {
        return isItem(name) ? player.count(name) : player.get(attributeCalled(name));
    }

    void requireBalance(PlayerEntity player, String name, long amount) {
        int balance = balanceOf(player, name);
        if (amount > 0 && balance < amount) {
            throw new InvalidRequestException(
                    UserMessage.of("Not enough %s: you need %d and have %d.", titleOf(name), amount, balance));
        }
    }

    void debit(PlayerEntity player, String name, long amount) {
        requireBalance(player, name, amount);
        if (isItem(name)) {
            player.take(name, (int) amount);
        } else {
            player.add(attributeCalled(name), (int) -amount);
        }
    }

    void credit(PlayerEntity player, String name, long amount) {
        long sum = balanceOf(player, name) + amount;
        int limit = isItem(name) ? TradingData.MAX_AMOUNT : Integer.MAX_VALUE;
        if (sum > limit) {
            throw new InvalidRequestException(
                    UserMessage.of("%s cannot carry more than %d %s.", player.name(), limit, titleOf(name)));
        }
        if (isItem(name)) {
            player.give(name, (int) amount);
        } else {
            player.set(attributeCalled(name), (int) sum);
        }
    }

    /** The amounts as an event gives them: only items, and none with a count of 0. */
    Map<String, Integer> itemsAmong(Map<String, Integer> amounts) {
        var items = new TreeMap<>(amounts);
        items.entrySet().removeIf(entry -> entry.getValue() == 0 || !isItem(entry.getKey()));
        return Collections.unmodifiableMap(items);
    }

    /** Attributes are looked up by name and type, so this one stands for the rules' own. */
    private static Attribute<Integer> attributeCalled(String name) {
        return Attribute.integer(name, 0);
    }

    static List<Wire.ItemAmount> encode(Map<String, Integer> amounts) {
        return amounts.entrySet().stream()
                .map(entry -> Wire.ItemAmount.newBuilder()
                        .setItem(entry.getKey())
                        .setAmount(entry.getValue())
                        .build())
                .toList();
    }
}
