package dev.ninegrid.launcher.console;

import com.google.gson.JsonObject;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.OpenShop;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.text.UntrustedText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Formats an open shop, container or trade for the console. Items have the names that commands take. */
final class TradingFormatter {
    private TradingFormatter() {}

    /** Empty for another kind of interaction. */
    static Optional<List<String>> textOf(Interaction open) {
        if (open instanceof OpenShop shop) {
            return Optional.of(List.of(
                    "[shop] " + shop.title(),
                    "  Balance: " + shop.balance() + " " + shop.currency(),
                    "  /buy: " + list(shop.sells(), " for "),
                    "  /sell: " + list(shop.buys(), " for ")));
        } else if (open instanceof OpenContainer container) {
            return Optional.of(List.of(
                    ((container.isStorage() ? "[storage] " : "[container] ") + container.title()).strip(),
                    "  /withdraw: " + list(container.items(), " x ")));
        } else if (open instanceof OpenTrade trade) {
            return Optional.of(List.of(
                    "[trade] With " + UntrustedText.isolated(trade.partner())
                            + (trade.isPartnerAway() ? ", who has lost the connection" : ""),
                    "  You give: " + list(trade.ownOffer(), " x ") + (trade.isConfirmed() ? " (confirmed)" : ""),
                    "  You get: " + list(trade.partnerOffer(), " x ")
                            + (trade.isConfirmedByPartner() ? " (confirmed)" : "")
                            + (trade.isUnderReview() ? " (just changed)" : "")));
        }
        return Optional.empty();
    }

    private static String list(Map<String, Integer> amounts, String separator) {
        return amounts.isEmpty()
                ? "nothing"
                : amounts.entrySet().stream()
                        .map(entry -> entry.getKey() + separator + entry.getValue())
                        .collect(Collectors.joining(", "));
    }

    /** Empty for another kind of interaction. */
    static Optional<JsonObject> jsonOf(Interaction open) {
        JsonObject event;
        if (open instanceof OpenShop shop) {
            event = JsonTranscript.event("shop");
            event.addProperty("title", shop.title());
            event.addProperty("currency", shop.currency());
            event.addProperty("balance", shop.balance());
            event.add("sells", objectOf(shop.sells()));
            event.add("buys", objectOf(shop.buys()));
        } else if (open instanceof OpenContainer container) {
            event = JsonTranscript.event(container.isStorage() ? "storage" : "container");
            event.addProperty("title", container.title());
            event.add("items", objectOf(container.items()));
            event.addProperty("accepts_deposits", container.acceptsDeposits());
        } else if (open instanceof OpenTrade trade) {
            event = JsonTranscript.event("trade");
            event.addProperty("partner", trade.partner());
            event.add("own_offer", objectOf(trade.ownOffer()));
            event.add("partner_offer", objectOf(trade.partnerOffer()));
            event.addProperty("confirmed", trade.isConfirmed());
            event.addProperty("partner_confirmed", trade.isConfirmedByPartner());
            event.addProperty("can_confirm", trade.canConfirm());
        } else {
            return Optional.empty();
        }
        return Optional.of(event);
    }

    private static JsonObject objectOf(Map<String, Integer> amounts) {
        var json = new JsonObject();
        amounts.forEach(json::addProperty);
        return json;
    }
}
