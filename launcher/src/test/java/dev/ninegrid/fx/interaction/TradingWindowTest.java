package dev.ninegrid.fx.interaction;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowHarness;
import dev.ninegrid.launcher.testing.ShopRules;
import dev.ninegrid.world.FrameRate;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TradingWindowTest {
    private WindowDriver ada;

    @Test
    void shopChestAndTradeWorkByKeysAndClicks(@TempDir Path folder) throws Exception {
        try (var harness = new WindowHarness(folder, ShopRules.writeIn(folder.resolve("game")), 0)) {
            ada = harness.play(null, "Ada");
            shop();
            shopThatOnlyBuys();
            chest();
            try (GameClient bo =
                    harness.connector().connect(harness.world().open(null).address(), "Bo", event -> {})) {
                await("Bo to join", () -> bo.view().isPresent());
                tradeWith(bo);
            }
        }
    }

    private void shop() {
        open("smithy", "#shop");
        // With nothing selected, Enter opens the chat and buys nothing.
        ada.say("2 swords?");
        ada.awaitText("#chat-log", "2 swords?");
        ada.press(KeyCode.DOWN);
        ada.press(KeyCode.DIGIT3);
        ada.awaitText("#move", "Buy 3 for 120");
        ada.press(KeyCode.ENTER);
        ada.awaitText("#item-description", "you need 120 and have 100");
        ada.click("#amount-less");
        ada.click("#amount-less");

        ada.hold(KeyCode.ENTER);
        ada.awaitText("#balance", "60");
        ada.awaitFrames(3);
        doOnFx(() -> ada.focusOwner()
                .fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false)));
        ada.release(KeyCode.ENTER);

        ada.press(KeyCode.RIGHT);
        ada.awaitText("#item-description", "It glitters.");
        ada.press(KeyCode.DIGIT7);
        ada.press(KeyCode.ENTER);
        ada.awaitText("#move", "Sell 3 for 9");
        ada.press(KeyCode.DIGIT1);
        ada.press(KeyCode.SHIFT, KeyCode.ENTER);
        ada.awaitText("#balance", "90");
        assertEquals(Map.of("coin", 90L, "sword", 1L), ada.view().items());
    }

    private void shopThatOnlyBuys() {
        open("pawnshop", "#shop");
        await("the empty list to go", () -> !ada.node("#left").isVisible());
        assertTrue(onFx(() -> ada.node("#right").isVisible()));
    }

    private void chest() {
        open("chest", "#container");
        ada.press(KeyCode.SPACE);
        awaitItems(Map.of("coin", 90L, "sword", 3L));
        ada.doubleClick("#right-coin");
        awaitItems(Map.of("coin", 89L, "sword", 3L));
        ada.press(KeyCode.ESCAPE);
        await("the chest to close", () -> !ada.shows("#container"));
    }

    private void tradeWith(GameClient bo) {
        ada.startChatting();
        bo.trading().request("Ada").join();
        ada.awaitText("#trade-request", "Bo asks to trade.");
        assertEquals(onFx(ada::chatField), onFx(ada::focusOwner));
        ada.press(KeyCode.ESCAPE);
        ada.click("#accept-trade");
        awaitInput("#trade");

        ada.click("#left-sword");
        ada.click("#move");
        await("Ada's offer", () -> !tradeOf(bo).partnerOffer().isEmpty());
        bo.trading().offer(tradeOf(bo), "gem", 7).join();
        ada.awaitText("#exchange-status", "Their offer has changed.");
        assertTrue(onFx(() -> ada.node("#finish").isDisabled()));
        await("the review to end", () -> !ada.node("#finish").isDisabled());
        ada.press(KeyCode.SPACE);
        await("Ada's confirmation", () -> tradeOf(bo).isConfirmedByPartner());
        bo.trading().confirm(tradeOf(bo)).join();

        awaitItems(Map.of("coin", 89L, "sword", 2L, "gem", 7L));
        ada.awaitText("#chat-log", "You have traded with Bo.");
    }

    private static OpenTrade tradeOf(GameClient client) {
        return (OpenTrade) client.interaction().orElseThrow();
    }

    private void open(String what, String panel) {
        ada.client().command("open", what).join();
        awaitInput(panel);
    }

    private void awaitInput(String panel) {
        await(panel, () -> ada.shows(panel));
        ada.awaitFrames((int) FrameRate.framesIn(StrayInputGuard.REACTION_TIME) + 3);
    }

    private void awaitItems(Map<String, Long> items) {
        await(items.toString(), () -> ada.view().items().equals(items));
        ada.awaitFrames(2);
    }
}
