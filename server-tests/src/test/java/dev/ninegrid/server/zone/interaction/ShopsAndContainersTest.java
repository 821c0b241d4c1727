package dev.ninegrid.server.zone.interaction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.MarketGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class ShopsAndContainersTest {
    @TempDir
    Path folder;

    private Consumer<Event.ItemsExchanged> handler = exchanged -> {};
    private final Game game = rules -> {
        new MarketGame().define(rules);
        rules.on(Event.ItemsExchanged.class, exchanged -> handler.accept(exchanged));
    };
    private TestWorld world;
    private TestPlayer ada;

    @BeforeEach
    void start() {
        world = TestWorld.start(MarketGame.writeIn(folder, MarketGame.DATA), game);
        ada = world.join("Ada");
    }

    @Test
    void buyingAndSellingMoveGoodsAndMoneyAndTellTheRules() {
        var seen = new ArrayList<String>();
        handler = event -> seen.add(event.shop().orElseThrow() + event.gave() + event.got());

        ada.command("open", "smithy");
        ada.buy("sword", 2);
        ada.sell("gem", 10);
        ada.command("open", "guild");
        ada.buy("badge", 2);

        assertEquals(Map.of("coin", 70, "sword", 2, "badge", 3), ada.player().items());
        assertEquals(10, ada.player().get(MarketGame.GOLD));
        assertEquals(List.of("smithy{coin=80}{sword=2}", "smithy{gem=10}{coin=50}", "guild{}{badge=2}"), seen);
        assertEquals(List.of(), world.warnings());
    }

    @Test
    void shopSaysWhyItRefuses() {
        ada.command("open", "smithy");

        refused("you need 120 and have 100", () -> ada.buy("sword", 3));
        refused("you need 4294967320 and have 100", () -> ada.buy("sword", 107_374_183));
        refused("Not enough Gem", () -> ada.sell("gem", 11));
        refused("does not sell badge", () -> ada.buy("badge", 1));
        refused("does not buy badge", () -> ada.sell("badge", 1));
        refused("no item 'dragon'", () -> ada.buy("dragon", 1));
        refused("from 1 to", () -> ada.buy("gem", -1));
        refused("cannot be done in the window", () -> ada.withdraw("gem", 1));
        ada.walkTo(new Point(4, 15));
        refused("no longer open", () -> ada.buy("gem", 1));
    }

    @Test
    void nothingOverflows() {
        ada.player().give("sword", 3);
        ada.player().give("gem", MarketGame.MAX - 10);

        ada.command("open", "guild");
        refused("cannot carry more", () -> ada.sell("sword", 3));
        ada.command("open", "smithy");
        refused("cannot carry more", () -> ada.buy("gem", 1));
        ada.command("open", "chest");
        refused("cannot carry more", ada::withdrawAll);
        refused("no room", () -> ada.deposit("gem", MarketGame.MAX));

        assertEquals(3, chest().count("gem"));
    }

    @Test
    void refusingHandlerUndoesTheExchangeAndItsOwnChanges() {
        handler = event -> {
            event.player().give("sword", 1);
            throw new Refusal("Not today.");
        };

        ada.command("open", "smithy");
        refused("Not today.", () -> ada.buy("gem", 1));
        ada.command("open", "storage");
        refused("Not today.", () -> ada.deposit("gem", 1));

        assertEquals(Map.of(), ada.player().storedItems());
    }

    @Test
    void twoPlayersAtOneChestShareItsItems() {
        TestPlayer bo = world.join("Bo");
        ada.command("open", "chest");
        bo.command("open", "chest");

        bo.withdraw("gem", 2);
        refused("1 left", () -> ada.withdraw("gem", 2));
        ada.deposit("coin", 30);
        bo.withdrawAll();

        assertEquals(Map.of("coin", 130, "gem", 13, "badge", 1), bo.player().items());
        refused("nothing to take", ada::withdrawAll);
        refused("cannot be passed on", () -> ada.deposit("badge", 1));
    }

    @Test
    void containerThatWouldLoseItemsAcceptsNone() {
        ada.command("open", "sack");
        refused("would be lost", () -> ada.deposit("gem", 1));
        ada.withdraw("badge", 1);
        assertEquals(2, ada.player().count("badge"));

        ada.player().moveToInstance("west", "mine");
        world.advance(Duration.ofSeconds(1));
        ada.command("open", "chest");
        refused("would be lost", () -> ada.deposit("gem", 1));
    }

    @Test
    void storageIsPersonalAndSurvivesAPortalARestartAndARename() {
        ada.command("open", "storage");
        ada.deposit("gem", 4);
        ada.deposit("badge", 1);
        TestPlayer bo = world.join("Bo");
        bo.command("open", "storage");
        assertThrows(Refusal.class, () -> bo.withdraw("gem", 1));

        ada.walkTo(new Point(10, 5));
        assertEquals(Map.of("gem", 4, "badge", 1), ada.player().storedItems());
        world.restart();
        ada = world.join("Ada");
        assertEquals(Map.of("gem", 4, "badge", 1), ada.player().storedItems());
        MarketGame.writeIn(
                folder,
                MarketGame.DATA
                        .replace("\"badge\"", "\"medal\"")
                        .replace("\"start\"", "\"renamed\": {\"items\": {\"badge\": \"medal\"}}, \"start\""));
        world.reload(game);

        assertEquals(Map.of("gem", 4, "medal", 1), ada.player().storedItems());
    }

    @Test
    void reloadWarnsOfFreeMoneyAndClosesAShopThatIsGone() {
        ada.command("open", "guild");
        MarketGame.writeIn(
                folder,
                MarketGame.DATA
                        .replace("\"guild\"", "\"club\"")
                        .replace("\"currency\": \"gold\", ", "\"currency\": \"silver\", ")
                        .replace("\"buys\": { \"gem\": 5", "\"buys\": { \"gem\": 6"));
        world.reload(game);

        refused("no longer open", () -> ada.buy("badge", 1));
        assertTrue(world.warnings().toString().contains("money without limit"));
        assertTrue(world.warnings().toString().contains("'silver' in \"shops.club.currency\""));
        assertThrows(IllegalArgumentException.class, () -> ada.player().openShop(chest(), "club"));
        assertThrows(IllegalArgumentException.class, () -> ada.player().openContainer(ada.player()));
    }

    @Test
    void rulesSeeBothSidesOfATradeAndCanRefuseIt() {
        TestPlayer bo = world.join("Bo");
        var seen = new ArrayList<String>();
        handler = event -> {
            seen.add(event.player().name()
                    + event.gave()
                    + event.got()
                    + event.other().name());
            if (event.got().getOrDefault("gem", 0) > 2) {
                throw new Refusal("Too many gems.");
            }
        };
        ada.tradeWith(bo);
        bo.tradeWith(ada);
        ada.offer("gem", 3);
        bo.offer("gold", 50);
        bo.confirmTrade();
        refused("Too many gems.", ada::confirmTrade);
        assertTrue(bo.messages().contains("Too many gems."));
        assertEquals(50, bo.player().get(MarketGame.GOLD));

        seen.clear();
        ada.offer("gem", 2);
        ada.confirmTrade();
        bo.confirmTrade();

        assertEquals(List.of("Bo{}{gem=2}Ada", "Ada{gem=2}{}Bo"), seen);
        assertEquals(100, ada.player().get(MarketGame.GOLD));
        assertEquals(
                1,
                ada.messages().stream()
                        .filter(line -> line.contains("have traded"))
                        .count());
    }

    @Test
    void gameThatDoesNotAskForTradingHasNone() {
        MarketGame.writeIn(folder, MarketGame.DATA.replace("\"trade\": { \"currency\": \"gold\" },", ""));
        world.reload(game);
        TestPlayer bo = world.join("Bo");

        refused("cannot trade in this game", () -> ada.tradeWith(bo));
    }

    private Unit chest() {
        return MarketGame.unitOf(ada.player().zone(), "chest");
    }

    private void refused(String because, Executable request) {
        Map<String, Integer> before = ada.player().items();
        String reason = assertThrows(Refusal.class, request).getMessage();
        assertTrue(reason.contains(because), reason);
        assertEquals(before, ada.player().items());
    }
}
