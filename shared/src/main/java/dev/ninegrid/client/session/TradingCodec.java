package dev.ninegrid.client.session;

import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.OpenShop;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Decodes shops, containers and trades. Their texts are cleaned, as the server is not trusted with the terminal. */
final class TradingCodec {
    private TradingCodec() {}

    static OpenShop decode(long serial, OptionalInt unit, Wire.Shop shop) {
        return new OpenShop(
                serial,
                unit,
                UntrustedText.clean(shop.getTitle()),
                UntrustedText.clean(shop.getCurrency()),
                shop.getBalance(),
                decode(shop.getSellsList()),
                decode(shop.getBuysList()));
    }

    static OpenContainer decode(long serial, OptionalInt unit, Wire.Container container) {
        return new OpenContainer(
                serial,
                unit,
                UntrustedText.clean(container.getTitle()),
                container.getIsStorage(),
                container.getAcceptsDeposits(),
                decode(container.getItemsList()));
    }

    static OpenTrade decode(long serial, OptionalInt unit, Wire.Trade trade) {
        return new OpenTrade(
                serial,
                unit,
                trade.getRevision(),
                UntrustedText.clean(trade.getPartner()),
                decode(trade.getOwnOfferList()),
                decode(trade.getPartnerOfferList()),
                trade.getConfirmed(),
                trade.getPartnerConfirmed(),
                trade.getUnderReview(),
                trade.getPartnerAway(),
                UntrustedText.clean(trade.getCurrency()),
                trade.getBalance());
    }

    private static Map<String, Integer> decode(List<Wire.ItemAmount> entries) {
        var amounts = new LinkedHashMap<String, Integer>();
        entries.forEach(entry -> amounts.put(UntrustedText.clean(entry.getItem()), Math.max(0, entry.getAmount())));
        return Collections.unmodifiableMap(amounts);
    }
}
