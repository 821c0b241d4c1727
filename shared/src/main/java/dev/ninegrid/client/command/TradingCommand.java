package dev.ninegrid.client.command;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.OpenShop;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.client.Trading;
import dev.ninegrid.game.TradingData;
import dev.ninegrid.text.UserMessage;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * A typed command for a shop, a container or a trade.
 *
 * @param name an item or a player; empty if the verb needs none
 * @param amount empty for as much as possible
 */
public record TradingCommand(Verb verb, String name, OptionalInt amount) {
    /** Each is typed as a slash and its name in lower case. */
    public enum Verb {
        BUY,
        SELL,
        DEPOSIT,
        WITHDRAW,
        OFFER,
        CONFIRM,
        TRADE,
        DECLINE
    }

    /** @param rest what follows the command */
    static TypedLine parse(String command, String rest) {
        Verb verb = Verb.valueOf(command.substring(1).toUpperCase(Locale.ROOT));
        if (verb == Verb.TRADE || verb == Verb.DECLINE) {
            return rest.isEmpty()
                    ? new TypedLine.Invalid(UserMessage.of("%s takes a player's name.", command))
                    : lineOf(verb, ChatCommandParser.unquoted(rest), OptionalInt.empty());
        }
        if (verb == Verb.CONFIRM || (verb == Verb.WITHDRAW && rest.isEmpty())) {
            return rest.isEmpty()
                    ? lineOf(verb, "", OptionalInt.empty())
                    : new TypedLine.Invalid(UserMessage.of("Type /confirm alone. It agrees to the open trade."));
        }
        String[] words = rest.toLowerCase(Locale.ROOT).split(" ", -1);
        String amount = words.length == 2 ? words[1] : "1";
        if (rest.isEmpty() || words.length > 2 || !amount.matches("all|[0-9]{1,9}")) {
            return new TypedLine.Invalid(
                    UserMessage.of("%1$s takes an item, and then an amount or 'all', such as %1$s gem 3.", command));
        }
        return lineOf(
                verb, words[0], amount.equals("all") ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(amount)));
    }

    private static TypedLine lineOf(Verb verb, String name, OptionalInt amount) {
        return new TypedLine.Exchange(new TradingCommand(verb, name, amount));
    }

    /** Whether it is about something that is open. */
    public boolean needsInteraction() {
        return verb != Verb.TRADE && verb != Verb.DECLINE;
    }

    /** Sends it for the interaction that the client has open now. */
    public CompletableFuture<Void> sendBy(GameClient client) {
        Trading trading = client.trading();
        return switch (verb) {
            case TRADE -> trading.request(name);
            case DECLINE -> trading.decline(name);
            case BUY -> inShop(client, shop -> trading.buy(shop, name, amountOr(shop.affordable(name))));
            case SELL -> inShop(client, shop -> trading.sell(shop, name, amountOr(carried(client))));
            case DEPOSIT -> inContainer(client, open -> trading.deposit(open, name, amountOr(carried(client))));
            case WITHDRAW ->
                inContainer(
                        client,
                        open -> name.isEmpty()
                                ? trading.withdrawAll(open)
                                : trading.withdraw(
                                        open, name, amountOr(open.items().getOrDefault(name, 0))));
            case OFFER ->
                inTrade(
                        client,
                        trade -> trading.offer(
                                trade,
                                name,
                                amountOr(name.equals(trade.currency()) ? trade.balance() : carried(client))));
            case CONFIRM -> inTrade(client, trading::confirm);
        };
    }

    /** All of nothing is sent as one, so that the server's answer says what is lacking. */
    private int amountOr(int all) {
        return amount.orElse(Math.max(1, Math.min(TradingData.MAX_AMOUNT, all)));
    }

    private int carried(GameClient client) {
        return client.view()
                .map(view -> view.items().getOrDefault(name, 0L).intValue())
                .orElse(0);
    }

    private static CompletableFuture<Void> inShop(GameClient client, Function<OpenShop, CompletableFuture<Void>> send) {
        return in(client, OpenShop.class, send, UserMessage.of("No shop is open."));
    }

    private static CompletableFuture<Void> inContainer(
            GameClient client, Function<OpenContainer, CompletableFuture<Void>> send) {
        return in(client, OpenContainer.class, send, UserMessage.of("No container or storage is open."));
    }

    private static CompletableFuture<Void> inTrade(
            GameClient client, Function<OpenTrade, CompletableFuture<Void>> send) {
        return in(client, OpenTrade.class, send, UserMessage.of("No trade is open. /trade NAME asks for one."));
    }

    private static <T extends Interaction> CompletableFuture<Void> in(
            GameClient client, Class<T> kind, Function<T, CompletableFuture<Void>> send, UserMessage otherwise) {
        return client.interaction()
                .filter(kind::isInstance)
                .map(kind::cast)
                .map(send)
                .orElseGet(() -> CompletableFuture.failedFuture(new ClientException(otherwise)));
    }
}
