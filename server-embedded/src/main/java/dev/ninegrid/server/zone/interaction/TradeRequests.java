package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.game.TradingData;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.server.game.rules.InvalidRequestException;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The requests to trade in one zone. A trade opens when two players have asked each other. */
final class TradeRequests {
    /** The least time between one player's requests, to whomever. */
    private static final Duration INTERVAL = Duration.ofSeconds(3);

    private static final Duration PAUSE_AFTER_DECLINE = Duration.ofMinutes(2);

    private final ZoneContext context;
    private final OpenInteractions interactions;
    private final BiConsumer<String, String> announcer;

    /** By name, so that leaving the zone and coming back does not lift a pause. */
    @Checkpointed
    private final Map<Pair, Request> requests = new HashMap<>();

    private record Pair(String fromKey, String toKey) {
        static Pair of(String from, String to) {
            return new Pair(UntrustedText.nameKey(from), UntrustedText.nameKey(to));
        }
    }

    private record Request(long frame, long endFrame, boolean isDeclined) {}

    TradeRequests(ZoneContext context, OpenInteractions interactions, BiConsumer<String, String> announcer) {
        this.context = context;
        this.interactions = interactions;
        this.announcer = announcer;
    }

    /** Asks a player to trade, or accepts their request. */
    void ask(PlayerEntity player, String name) {
        TradingData.TradeSettings settings = context.game().data().trade();
        if (!settings.enabled()) {
            throw new InvalidRequestException(UserMessage.of("Players cannot trade in this game."));
        }
        // One answer for a player who is hidden, far away or offline, so that asking reveals nothing.
        PlayerEntity other = playerCalled(name)
                .filter(found -> found != player
                        && player.hasInView(found)
                        && found.departure() == null
                        && player.unit().position().distanceTo(found.unit().position()) <= settings.range())
                .orElseThrow(() -> new InvalidRequestException(UserMessage.of(
                        "No other player called '%s' is near enough to trade.", UntrustedText.excerpt(name))));
        if (!player.isKnownTo(other)) {
            throw new InvalidRequestException(UserMessage.of("You cannot trade while you are hidden from them."));
        }
        if (isBusy(player)) {
            throw new InvalidRequestException(UserMessage.of("Finish what you have open before you trade."));
        }
        if (isBusy(other) || other.unit().away()) {
            throw new InvalidRequestException(UserMessage.of("%s is busy. Try again later.", other.name()));
        }
        if (takeRequest(other.name(), player.name())) {
            interactions.open(player, new TradeInteraction(context, interactions, player, other));
            interactions.open(other, new TradeInteraction(context, interactions, other, player));
        } else {
            send(player, other);
        }
    }

    private boolean isBusy(PlayerEntity player) {
        OpenInteraction open = interactions.of(player);
        return open != null && (open.isRequired() || open instanceof TradeInteraction);
    }

    /** Removes a request that can still be accepted, and returns whether there was one. */
    private boolean takeRequest(String from, String to) {
        requests.values().removeIf(request -> request.endFrame() <= context.frame());
        Pair pair = Pair.of(from, to);
        Request request = requests.get(pair);
        return request != null && !request.isDeclined() && requests.remove(pair, request);
    }

    private void send(PlayerEntity player, PlayerEntity other) {
        Pair pair = Pair.of(player.name(), other.name());
        Request earlier = requests.get(pair);
        if (earlier != null) {
            throw new InvalidRequestException(
                    earlier.isDeclined()
                            ? declinedBy(other)
                            : UserMessage.of("You have just asked %s. Wait for the answer.", other.name()));
        }
        long now = context.frame();
        if (requests.entrySet().stream()
                .anyMatch(entry -> entry.getKey().fromKey().equals(pair.fromKey())
                        && now - entry.getValue().frame() < FrameRate.framesIn(INTERVAL))) {
            throw new InvalidRequestException(UserMessage.of("Wait a moment before you ask another player."));
        }
        requests.put(pair, new Request(now, now + FrameRate.framesIn(Protocol.TRADE_REQUEST_LIFETIME), false));
        announcer.accept(player.name(), other.name());
        player.queueNotice(UserMessage.of("You have asked %s to trade.", other.name()));
    }

    /** Declines a player's request, and keeps them from asking again for a while. */
    void decline(PlayerEntity player, String name) {
        if (!takeRequest(name, player.name())) {
            throw new InvalidRequestException(
                    UserMessage.of("You have no request to trade from '%s'.", UntrustedText.excerpt(name)));
        }
        long now = context.frame();
        requests.put(
                Pair.of(name, player.name()), new Request(now, now + FrameRate.framesIn(PAUSE_AFTER_DECLINE), true));
        playerCalled(name).ifPresent(asker -> asker.queueNotice(declinedBy(player)));
    }

    private static UserMessage declinedBy(PlayerEntity player) {
        return UserMessage.of("%s does not want to trade now.", player.name());
    }

    private Optional<PlayerEntity> playerCalled(String name) {
        String key = UntrustedText.nameKey(name);
        return context.api().players().stream()
                .filter(player -> UntrustedText.nameKey(player.name()).equals(key))
                .map(PlayerEntity.class::cast)
                .findAny();
    }
}
