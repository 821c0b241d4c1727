package dev.ninegrid.server.zone.interaction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.MarketGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trades between real clients. */
@Tag("slow")
class TradeTest {
    private static final Duration REVIEW = Duration.ofMillis(2_500);

    private LoadedGame game;
    private Database database;
    private Scenario world;
    private ChatPlayer adaInChat;
    private ChatPlayer boInChat;
    private ScenarioPlayer ada;
    private ScenarioPlayer bo;

    @BeforeEach
    void load(@TempDir Path folder) {
        game = MarketGame.loadIn(folder);
        database = Scenario.newDatabase();
        start();
    }

    private void start() {
        world = Scenario.playing(game, database);
        adaInChat = ChatPlayer.owner(world, "Ada");
        boInChat = ChatPlayer.owner(world, "Bo");
        ada = adaInChat.player;
        bo = boInChat.player;
    }

    @Test
    void bothConfirmAndTheOffersChangeHands() {
        openWithOffers();
        assertEquals(List.of(new ClientEvent.TradeRequested("Ada")), bo.heard(ClientEvent.TradeRequested.class));
        assertEquals(Map.of("gem", 4), tradeOf(bo).partnerOffer());
        refused("cannot be passed on", ada.client.trading().offer(tradeOf(ada), "badge", 1));
        refused("Not enough Gem", ada.client.trading().offer(tradeOf(ada), "gem", 11));

        await(confirm(ada));
        assertTrue(tradeOf(bo).isConfirmedByPartner());
        assertEquals(10, ada.view().items().get("gem"));
        await(confirm(bo));

        assertEquals(Map.of("coin", 130L, "gem", 6L, "badge", 1L), ada.view().items());
        assertEquals(Map.of("coin", 70L, "gem", 14L, "badge", 1L), bo.view().items());
        assertClosedWith("You have traded");
    }

    @Test
    void offerSwappedAtTheLastMomentIsNotConfirmed() {
        openWithOffers();
        OpenTrade seen = tradeOf(bo);
        await(ada.client.trading().offer(tradeOf(ada), "gem", 1));
        await(confirm(ada));

        refused("just changed", bo.client.trading().confirm(seen));
        assertFalse(tradeOf(bo).canConfirm());
        refused("just changed", confirm(bo));
        world.runFor(REVIEW);
        refused("just changed", bo.client.trading().confirm(seen));

        assertTrue(tradeOf(bo).canConfirm());
        assertEquals(100, bo.view().items().get("coin"));
    }

    @Test
    void itemsThatLeaveTheInventoryLeaveTheOfferAndVoidConfirmations() {
        openWithOffers();
        await(confirm(ada));

        onServer("Ada").take("gem", 9);
        refused("just changed", confirm(bo));

        assertEquals(Map.of("gem", 1), tradeOf(bo).partnerOffer());
        assertFalse(tradeOf(bo).isConfirmedByPartner());
    }

    @Test
    void droppedLinkVoidsConfirmationsAndTheTradeIsStillOpenAfterwards() {
        openWithOffers();
        await(confirm(ada));

        adaInChat.dropLinks();
        world.runUntil(() -> tradeOf(bo).isPartnerAway());
        refused("lost the connection", confirm(bo));
        adaInChat.comeBack();
        world.runUntil(() -> ada.client.interaction().isPresent());

        assertEquals(Map.of("gem", 4), tradeOf(ada).ownOffer());
        assertFalse(tradeOf(ada).isConfirmed());
    }

    @Test
    void tradeEndsForBothWhenOneDoesSomethingElse() {
        List<Runnable> endings = List.of(
                () -> await(ada.client.dismiss(tradeOf(ada))),
                () -> await(ada.client.command("open", "storage")),
                () -> onServer("Ada").set(MarketGame.SNEAKING, true),
                () -> onServer("Bo").set(MarketGame.SNEAKING, true),
                () -> onServer("Bo").teleport(new Point(5, 12)),
                () -> onServer("Ada").moveTo("west"));
        for (Runnable ending : endings) {
            for (String name : List.of("Ada", "Bo")) {
                onServer(name).set(MarketGame.SNEAKING, false);
                onServer(name).teleport(new Point(5, 5));
            }
            openWithOffers();
            await(confirm(ada));
            OpenTrade seen = tradeOf(bo);

            ending.run();
            refused("no longer open", bo.client.trading().confirm(seen));

            assertClosedWith("is cancelled");
            assertEquals(100, bo.view().items().get("coin"));
        }
    }

    @Test
    void hiddenDistantAndAbsentPlayersLookAlike() {
        String reason = "No other player called 'Bo' is near enough to trade.";
        onServer("Bo").set(MarketGame.SNEAKING, true);
        refused(reason, ada.client.trading().request("Bo"));
        refused("while you are hidden", bo.client.trading().request("Ada"));
        onServer("Bo").set(MarketGame.SNEAKING, false);
        onServer("Bo").teleport(new Point(5, 14));
        refused(reason, ada.client.trading().request("Bo"));
        boInChat.logOut();
        refused(reason, ada.client.trading().request("Bo"));
        refused("No other player", ada.client.trading().request("Ada"));

        assertEquals(List.of(), ada.heard(ClientEvent.TradeRequested.class));
    }

    @Test
    void requestsCannotBeUsedToPester() {
        ChatPlayer.guest(world, "Cy");
        await(ada.client.trading().request("bo"));
        refused("Wait a moment", ada.client.trading().request("Cy"));
        refused("just asked", ada.client.trading().request("Bo"));
        await(bo.client.trading().decline("Ada"));
        world.runFor(Duration.ofSeconds(35));
        refused("does not want to", ada.client.trading().request("Bo"));

        adaInChat.type("/ignore Bo");
        await(bo.client.trading().request("Ada"));

        assertEquals(1, bo.heard(ClientEvent.TradeRequested.class).size());
        assertEquals(List.of(), ada.heard(ClientEvent.TradeRequested.class));
        assertEquals(Optional.empty(), ada.client.interaction());
    }

    @Test
    void crashLeavesATradeAndADepositWholeOrUndone() {
        for (boolean isSaved : List.of(false, true)) {
            openWithOffers();
            if (!isSaved) {
                world.saving = lost -> {};
            }
            await(confirm(ada));
            await(confirm(bo));
            await(bo.client.command("open", "storage"));
            await(bo.client
                    .trading()
                    .deposit((OpenContainer) bo.client.interaction().orElseThrow(), "gem", 14));
            world.runFor(REVIEW);

            world.crash();
            start();

            assertEquals(isSaved ? 130 : 100, onServer("Ada").count("coin"));
            assertEquals(isSaved ? 70 : 100, onServer("Bo").count("coin"));
            assertEquals(isSaved ? 6 : 10, onServer("Ada").count("gem"));
            assertEquals(isSaved ? 0 : 10, onServer("Bo").count("gem"));
            assertEquals(isSaved ? Map.of("gem", 14) : Map.of(), onServer("Bo").storedItems());
        }
    }

    /** Ada offers 4 gems, and Bo 30 coins. */
    private void openWithOffers() {
        await(ada.client.trading().request("Bo"));
        await(bo.client.trading().request("Ada"));
        await(ada.client.trading().offer(tradeOf(ada), "gem", 4));
        await(bo.client.trading().offer(tradeOf(bo), "coin", 30));
        world.runFor(REVIEW);
    }

    private void assertClosedWith(String notice) {
        for (ScenarioPlayer player : List.of(ada, bo)) {
            List<String> notices = ClusterFixture.noticesOf(player);
            assertTrue(notices.get(notices.size() - 1).contains(notice), notices.toString());
            assertFalse(player.client.interaction().orElse(null) instanceof OpenTrade);
        }
    }

    private Player onServer(String name) {
        return world.zone.api().players().stream()
                .filter(player -> player.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static OpenTrade tradeOf(ScenarioPlayer player) {
        return (OpenTrade) player.client.interaction().orElseThrow();
    }

    private static CompletableFuture<Void> confirm(ScenarioPlayer player) {
        return player.client.trading().confirm(tradeOf(player));
    }

    private void await(CompletableFuture<Void> request) {
        world.runUntil(request::isDone);
        world.runFor(Duration.ofMillis(200));
        request.join();
    }

    private void refused(String because, CompletableFuture<Void> request) {
        String reason =
                assertThrows(CompletionException.class, () -> await(request)).getMessage();
        assertTrue(reason.contains(because), reason);
    }
}
