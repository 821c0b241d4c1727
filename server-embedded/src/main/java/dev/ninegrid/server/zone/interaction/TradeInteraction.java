package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.InvalidRequestException;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One player's side of a trade. Offered items stay in the inventory until both players have confirmed, so a trade that
 * ends in any other way has nothing to give back.
 *
 * <p>Every change raises the revision on both sides and withdraws both confirmations. A confirmation names the revision
 * that its player saw.
 */
final class TradeInteraction implements OpenInteraction {
    /** A revision only proves that the client had the change. This gives the person time to notice it. */
    private static final Duration REVIEW_TIME = Duration.ofSeconds(2);

    private static final int MAX_OFFERED_KINDS = 20;

    private final ZoneContext context;
    private final OpenInteractions interactions;
    private final ItemExchange exchange;
    private final PlayerEntity player;
    private final PlayerEntity partner;

    /** The amounts of items, and of the trade's currency, in the order of offering. */
    private final Map<String, Integer> offer = new LinkedHashMap<>();

    private int revision;
    private boolean confirmed;
    private long reviewEndFrame;
    private boolean completed;

    TradeInteraction(ZoneContext context, OpenInteractions interactions, PlayerEntity player, PlayerEntity partner) {
        this.context = context;
        this.interactions = interactions;
        this.player = player;
        this.partner = partner;
        exchange = new ItemExchange(context);
    }

    @Override
    public Entity unit() {
        return partner;
    }

    /** The two sides open and close together, so it is null only while they close. */
    private @Nullable TradeInteraction findOtherSide() {
        return interactions.of(partner) instanceof TradeInteraction side && side.partner == player ? side : null;
    }

    private TradeInteraction otherSide() {
        return Objects.requireNonNull(findOtherSide());
    }

    @Override
    public boolean isValid() {
        return context.game().data().trade().enabled() && partner.departure() == null && player.isKnownTo(partner);
    }

    /** Cuts both offers down to what their players can still give, and voids confirmations while a link is down. */
    private void reconcile() {
        TradeInteraction other = otherSide();
        trimOffer();
        other.trimOffer();
        if ((confirmed || other.confirmed)
                && (player.unit().away() || partner.unit().away())) {
            resetConfirmations();
        }
    }

    private void trimOffer() {
        for (String name : List.copyOf(offer.keySet())) {
            int available = isOfferable(name) ? Math.max(0, exchange.balanceOf(player, name)) : 0;
            if (available < offer.getOrDefault(name, 0)) {
                setOffer(name, available);
            }
        }
    }

    private boolean isOfferable(String name) {
        return exchange.isTradable(name) || (!name.isEmpty() && name.equals(currency()));
    }

    /** Empty if the game names none, or its rules do not declare it. */
    private String currency() {
        String name = context.game().data().trade().currency();
        return exchange.isCurrency(name) ? name : "";
    }

    private void setOffer(String name, int amount) {
        offer.compute(name, (same, before) -> amount == 0 ? null : amount);
        otherSide().reviewEndFrame = context.frame() + FrameRate.framesIn(REVIEW_TIME);
        resetConfirmations();
    }

    private void resetConfirmations() {
        for (TradeInteraction side : List.of(this, otherSide())) {
            side.revision++;
            side.confirmed = false;
        }
    }

    @Override
    public void describe(Wire.Interaction.Builder interaction) {
        reconcile();
        TradeInteraction other = otherSide();
        String currency = currency();
        interaction
                .getTradeBuilder()
                .setRevision(revision)
                .setPartner(partner.name())
                .addAllOwnOffer(ItemExchange.encode(offer))
                .addAllPartnerOffer(ItemExchange.encode(other.offer))
                .setConfirmed(confirmed)
                .setPartnerConfirmed(other.confirmed)
                .setUnderReview(context.frame() < reviewEndFrame)
                .setPartnerAway(partner.unit().away())
                .setCurrency(currency)
                .setBalance(currency.isEmpty() ? 0 : exchange.balanceOf(player, currency));
    }

    @Override
    public boolean handle(Wire.InteractionRequest request) {
        reconcile();
        if (request.hasConfirmTrade()) {
            return confirm(request.getConfirmTrade());
        }
        if (!request.hasOffer()) {
            throw OpenInteractions.wrongWindow();
        }
        offer(
                request.getOffer().getItem(),
                ItemExchange.requireCount(request.getOffer().getAmount(), 0));
        return true;
    }

    private void offer(String name, int amount) {
        if (!isOfferable(name)) {
            throw new InvalidRequestException(UserMessage.of(
                    "%s cannot be passed on to other players.", exchange.titleOf(exchange.requireItem(name))));
        }
        exchange.requireBalance(player, name, amount);
        if (amount == offer.getOrDefault(name, 0)) {
            return;
        }
        if (!offer.containsKey(name) && offer.size() >= MAX_OFFERED_KINDS) {
            throw new InvalidRequestException(
                    UserMessage.of("An offer can hold %d kinds of item. Make a second trade.", MAX_OFFERED_KINDS));
        }
        setOffer(name, amount);
    }

    private boolean confirm(int seenRevision) {
        TradeInteraction other = otherSide();
        if (seenRevision != revision || context.frame() < reviewEndFrame) {
            throw new InvalidRequestException(
                    UserMessage.of("The trade has just changed. Check both offers, and confirm again."));
        }
        if (partner.unit().away()) {
            throw new InvalidRequestException(
                    UserMessage.of("%s has lost the connection. Wait for them, or cancel.", partner.name()));
        }
        if (offer.isEmpty() && other.offer.isEmpty()) {
            throw new InvalidRequestException(UserMessage.of("Nothing is on offer yet."));
        }
        confirmed = true;
        return !other.confirmed || complete(other);
    }

    private boolean complete(TradeInteraction other) {
        // If the exchange fails, both have to confirm again.
        resetConfirmations();
        Runnable steps = () -> {
            // All is taken first, so that an item which goes both ways cannot overflow on the way.
            offer.forEach((name, amount) -> exchange.debit(player, name, amount));
            other.offer.forEach((name, amount) -> exchange.debit(partner, name, amount));
            offer.forEach((name, amount) -> exchange.credit(partner, name, amount));
            other.offer.forEach((name, amount) -> exchange.credit(player, name, amount));
            markCompleted();
            other.markCompleted();
            interactions.close(player);
        };
        try {
            return exchange.run(player, steps, event(other), other.event(this));
        } catch (Refusal | InvalidRequestException refused) {
            partner.queueNotice(UserMessage.from(refused));
            throw refused;
        }
    }

    private GameEvents.ItemsExchanged event(TradeInteraction other) {
        return new GameEvents.ItemsExchanged(
                player,
                Event.ItemsExchanged.Kind.TRADE,
                exchange.itemsAmong(offer),
                exchange.itemsAmong(other.offer),
                partner,
                Optional.empty());
    }

    private void markCompleted() {
        context.transaction().onRollback(() -> completed = false);
        completed = true;
    }

    @Override
    public void onClosed() {
        player.queueNotice(
                completed
                        ? UserMessage.of("You have traded with %s.", partner.name())
                        : UserMessage.of("The trade with %s is cancelled. Nothing has changed hands.", partner.name()));
        if (findOtherSide() != null) {
            interactions.close(partner);
        }
    }

    @Override
    public void encode(Nodes.ZoneState.Interaction.Builder state) {
        state.getTradeBuilder()
                .setRevision(revision)
                .setConfirmed(confirmed)
                .setReviewEndFrame(reviewEndFrame)
                .addAllOffer(ItemExchange.encode(offer));
    }

    /** Continues from a zone's snapshot. */
    TradeInteraction restoredFrom(Nodes.ZoneState.TradeSide state) {
        revision = state.getRevision();
        confirmed = state.getConfirmed();
        reviewEndFrame = state.getReviewEndFrame();
        state.getOfferList().forEach(entry -> offer.put(entry.getItem(), entry.getAmount()));
        return this;
    }
}
