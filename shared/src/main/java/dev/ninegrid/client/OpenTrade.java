package dev.ninegrid.client;

import dev.ninegrid.Internal;
import java.util.Map;
import java.util.OptionalInt;

/**
 * One state of a trade with another player. Use it with {@link Trading#offer} and {@link Trading#confirm}.
 *
 * @param revision rises with each change that withdraws the confirmations
 * @param ownOffer the amount of each item, and of the currency, that this player offers
 * @param isUnderReview whether the partner's offer has changed within the last two seconds
 * @param isPartnerAway whether the partner's connection has dropped
 * @param currency the attribute that may be offered like an item; empty for none
 * @param balance how much of that currency the player has
 */
public record OpenTrade(
        long serial,
        OptionalInt unit,
        int revision,
        String partner,
        Map<String, Integer> ownOffer,
        Map<String, Integer> partnerOffer,
        boolean isConfirmed,
        boolean isConfirmedByPartner,
        boolean isUnderReview,
        boolean isPartnerAway,
        String currency,
        int balance)
        implements Interaction {
    @Internal
    public OpenTrade {}

    /** Whether the player has yet to confirm, and the server would accept it now. */
    public boolean canConfirm() {
        return !isConfirmed && !isUnderReview && !isPartnerAway && !(ownOffer.isEmpty() && partnerOffer.isEmpty());
    }
}
