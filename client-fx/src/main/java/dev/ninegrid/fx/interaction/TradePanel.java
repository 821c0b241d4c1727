package dev.ninegrid.fx.interaction;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.game.TradingData;
import dev.ninegrid.text.UntrustedText;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;

/** Shows the player's inventory on the left, with what they offer at the top, and the partner's offer on the right. */
final class TradePanel extends ExchangePanel<OpenTrade> {
    private static final PseudoClass CONFIRMED = PseudoClass.getPseudoClass("confirmed");

    /** The partner's offer before the changes that are under review. */
    private Map<String, Integer> reviewedOffer = Map.of();

    TradePanel(InteractionRequests requests) {
        super("trade", OpenTrade.class, requests);
    }

    @Override
    void onOpened(OpenTrade trade) {
        reviewedOffer = Map.of();
    }

    @Override
    void fill(OpenTrade trade) {
        if (!trade.isUnderReview()) {
            reviewedOffer = trade.partnerOffer();
        }
        setHeader(tr("Trade with %s", UntrustedText.isolated(trade.partner())), trade.currency(), trade.balance());
        Stream<String> money = Stream.of(trade.currency()).filter(name -> trade.balance() > 0);
        left.show(
                labels(),
                trade.isConfirmed() ? tr("You give: confirmed") : tr("You give"),
                tr("You carry nothing yet."),
                Stream.of(trade.ownOffer().keySet().stream(), money, labels().itemsWhere(item -> carried(item) > 0))
                        .flatMap(names -> names)
                        .distinct()
                        .map(item -> ownRow(trade, item))
                        .toList());
        // What has just been taken back stays for a moment, with a count of 0.
        right.show(
                labels(),
                trade.isConfirmedByPartner() ? tr("You get: confirmed") : tr("You get"),
                tr("Nothing yet."),
                Stream.concat(reviewedOffer.keySet().stream(), trade.partnerOffer().keySet().stream())
                        .distinct()
                        .map(item -> partnerRow(item, trade.partnerOffer().getOrDefault(item, 0)))
                        .toList());
        left.pseudoClassStateChanged(CONFIRMED, trade.isConfirmed());
        right.pseudoClassStateChanged(CONFIRMED, trade.isConfirmedByPartner());
    }

    private ItemList.Row ownRow(OpenTrade trade, String item) {
        if (!labels().isTradable(item)) {
            return new ItemList.Row(item, tr("Not tradable"), "", ItemList.Emphasis.UNAVAILABLE);
        }
        String note = tr("You have %s", ItemLabels.number(held(trade, item)));
        Integer offered = trade.ownOffer().get(item);
        return offered == null
                ? new ItemList.Row(item, note, "", ItemList.Emphasis.PLAIN)
                : new ItemList.Row(item, note, ItemLabels.count(offered), ItemList.Emphasis.OFFERED);
    }

    private ItemList.Row partnerRow(String item, int amount) {
        int before = reviewedOffer.getOrDefault(item, 0);
        return new ItemList.Row(
                item,
                before == amount || before == 0 ? "" : tr("Was %s", ItemLabels.number(before)),
                ItemLabels.count(amount),
                before == amount ? ItemList.Emphasis.OFFERED : ItemList.Emphasis.CHANGED);
    }

    private int held(OpenTrade trade, String item) {
        return item.equals(trade.currency()) ? Math.min(TradingData.MAX_AMOUNT, trade.balance()) : carried(item);
    }

    @Override
    int mostOf(OpenTrade trade, Selection selected) {
        return selected.isLeft() && labels().isTradable(selected.item()) ? held(trade, selected.item()) : 0;
    }

    @Override
    int initialAmount(OpenTrade trade, Selection selected) {
        return trade.ownOffer().getOrDefault(selected.item(), 1);
    }

    @Override
    ButtonAction moveAction(OpenTrade trade, Selection selected, int count) {
        if (mostOf(trade, selected) == 0) {
            return new ButtonAction(selected.isLeft() ? tr("Not tradable") : tr("Choose an item"), null);
        }
        boolean takesBack = count == 0 || count == trade.ownOffer().getOrDefault(selected.item(), 0);
        return new ButtonAction(
                takesBack ? tr("Take back") : tr("Offer %s", ItemLabels.number(count)),
                () -> requests.client().trading().offer(trade, selected.item(), takesBack ? 0 : count));
    }

    @Override
    Optional<ButtonAction> finishAction(OpenTrade trade) {
        return Optional.of(new ButtonAction(
                tr("Confirm (Space)"),
                trade.canConfirm() ? () -> requests.client().trading().confirm(trade) : null));
    }

    @Override
    String statusOf(OpenTrade trade) {
        if (trade.isPartnerAway()) {
            return tr("They have lost the connection.");
        }
        if (trade.isUnderReview()) {
            return tr("Their offer has changed.");
        }
        if (trade.isConfirmed()) {
            return tr("Waiting for them to confirm.");
        }
        if (trade.partnerOffer().isEmpty() && !trade.ownOffer().isEmpty()) {
            return tr("You get nothing in return.");
        }
        return trade.isConfirmedByPartner() ? tr("They have confirmed.") : "";
    }

    @Override
    String closeText() {
        return tr("Cancel (Esc)");
    }
}
