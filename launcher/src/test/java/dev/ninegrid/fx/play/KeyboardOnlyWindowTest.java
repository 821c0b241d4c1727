package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Playing without a mouse. */
class KeyboardOnlyWindowTest extends WindowFixture {
    @Test
    void tabReachesEveryPanelAndEscapeReturnsToTheMap() {
        WindowDriver ada = harness.play(null, "Ada");
        ada.awaitText("#dialog", "Click to walk");
        // A dialog ignores keys that come before the player could have noticed it.
        long noticed = ada.view().frame() + FrameRate.PER_SECOND;
        await("the dialog to take input", () -> ada.view().frame() >= noticed);
        ada.press(KeyCode.DIGIT1);
        await("the character to be chosen", () -> !ada.shows("#dialog"));
        ada.press(KeyCode.L);
        ada.awaitText("#note", "Your score");

        List<String> stops = ada.tabTo("#map");
        List<String> landmarks = List.of(
                "open-workbench",
                "leave",
                "close-note",
                "action-strike",
                "bag",
                "tab-all",
                "chat-log",
                "chat-to",
                "chat-field",
                "chat-expand");
        assertEquals(
                landmarks,
                stops.stream()
                        .filter(id -> id != null && landmarks.contains(id))
                        .toList());

        ada.tabTo("#open-workbench");
        ada.press(KeyCode.ENTER);
        await("the workbench", () -> ada.shows("#workbench"));
        ada.tabTo("#bag");
        ada.press(KeyCode.SPACE);
        ada.awaitText("#inventory", "You carry nothing yet.");
        ada.tabTo("#close-workbench");
        ada.press(KeyCode.ESCAPE);
        ada.awaitFocus("#map");

        ada.press(KeyCode.F12);
        ada.press(KeyCode.ESCAPE);
        await("the card to close", () -> !ada.shows("#note"));

        ada.press(KeyCode.PERIOD);
        ada.awaitText("#hint", "Target: ");
        ada.press(KeyCode.T);
        await("a villager's answer", () -> ada.shows(".bubble") || ada.shows("#dialog"));
    }

    @Test
    void aLinkInTheChatIsFollowedAndAClickLeavesTheKeysWithTheMap() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(20).writeIn(folder), "Ada");
        ada.say("[place:4,5]");
        ada.say("later");
        ada.awaitText("#chat-log", "later");

        ada.tabTo("#chat-log");
        ada.press(KeyCode.UP);
        ada.press(KeyCode.ENTER);
        ada.awaitMenu();

        ada.press(KeyCode.ENTER);
        ada.awaitArrivalAt(Position.ofTiles(4, 5));

        ada.press(KeyCode.ESCAPE);
        ada.click("#keys");
        ada.awaitText("#key-help", "Tab");
        assertEquals("map", onFx(() -> ada.focusOwner().getId()));
    }
}
