package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.Login;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class WorkbenchWindowTest extends WindowFixture {
    private WindowDriver play() throws IOException {
        return harness.play(ColouredTileMap.plain(30).writeIn(folder), "Ada");
    }

    private static void openOnly(WindowDriver player, String tool) {
        player.press(KeyCode.F12);
        player.click("#tool-ask");
        player.click("#tool-" + tool);
    }

    @Test
    void clickIsExplainedWithALinkToItsFrameAndADesyncByItsField() throws IOException {
        WindowDriver ada = play();
        ada.press(KeyCode.F8);

        ada.clickGround(Position.ofTiles(17.5, 15.5));

        ada.awaitText("#answer", "and drawn");
        ada.awaitText("#waterfall", "Path search");
        ada.click("#answer .link");
        ada.awaitText("#frame-lines", "Ada: walk to (17.");

        ada.click("#tool-frames");
        ada.click("#ask-divergence");
        ada.click("#inject");
        ada.awaitText("#answer", "(Ada): position is");
    }

    @Test
    void linkAndWidthNeedNoMouse() throws IOException {
        WindowDriver ada = play();
        ada.press(KeyCode.F8);
        ada.say("/goto 17 15");
        ada.awaitText("#answer", "and drawn");
        ada.tabTo("#answer .link");
        ada.press(KeyCode.ENTER);
        ada.awaitText("#frame-lines", "Ada: walk to (17.");

        ada.tabTo("#grip");
        ada.press(KeyCode.LEFT);
        await("a wider dock", () -> ada.node("#workbench").getLayoutBounds().getWidth() == 400);
        ada.press(KeyCode.F12);
        ada.awaitFocus("#map");
    }

    @Test
    void placeAndUnitOfATeleportAreChosenByKeyboard() throws IOException {
        WindowDriver ada = play();
        Position start = onFx(ada::view).self().position();
        openOnly(ada, "zone");
        ada.click("#tool-control");
        ada.awaitText("#zone", "brightest cell");
        ada.tabTo("#teleport");
        ada.press(KeyCode.ENTER);
        for (int stops = 0; stops < 20 && !onFx(() -> ada.focusOwner().equals(ada.node("#zone-map"))); stops++) {
            ada.press(KeyCode.SHIFT, KeyCode.TAB);
        }
        ada.press(KeyCode.SHIFT, KeyCode.LEFT);
        ada.press(KeyCode.SHIFT, KeyCode.LEFT);
        ada.press(KeyCode.ENTER);
        ada.awaitText("#outcome", "Teleported Ada");
        await(
                "the unit to be further west",
                () -> ada.view().self().position().x() < start.x() - 4 * Position.PER_TILE);

        ada.click("#tool-zone");
        ada.click("#bots1");
        await("the bot", () -> ada.view().units().size() == 2);
        await(
                "it to be offered",
                () -> ((ComboBox<?>) ada.node("#control-unit")).getItems().size() == 2);
        ada.tabTo("#control-unit");
        ada.press(KeyCode.DOWN);
        ada.tabTo("#teleport-to");
        ada.write("x");
        ada.press(KeyCode.ENTER);
        ada.awaitText("#outcome", "Type a position in tiles");
        ada.press(KeyCode.SHORTCUT, KeyCode.A);
        ada.write("5 6.5");
        ada.press(KeyCode.ENTER);
        ada.awaitText("#outcome", "Teleported Extra 1 to (5.00, 6.50).");
    }

    @Test
    void answersAndTheirLinksAreInChinese() throws IOException {
        WindowDriver ada = play();
        ada.click("#open-settings");
        ada.click("#language-zh-Hans");
        ada.click("#close-settings");
        ada.awaitText("#leave", "离开");
        ada.press(KeyCode.F8);
        ada.clickGround(Position.ofTiles(17.5, 15.5));
        awaitChinese(ada, "#answer", "渲染到屏幕");
        awaitChinese(ada, "#waterfall", "寻路");
        ada.click("#answer .link");
        awaitChinese(ada, "#frame-lines", "走向 (17.");
        ada.click("#tool-frames");
        ada.click("#ask-jump");
        awaitChinese(ada, "#answer", "Ada");
        ada.click("#ask-sight");
        ada.fill("#seen", "Ada");
        awaitChinese(ada, "#answer", "Ada 看得到 Ada");
        ada.click("#ask-divergence");
        awaitChinese(ada, "#answer", "没有不同步");
    }

    private static void awaitChinese(WindowDriver player, String selector, String part) {
        player.awaitText(selector, part);
        String text = onFx(() -> player.textOf(selector));
        assertFalse(Pattern.compile("\\b[a-z]{3,7}\\b").matcher(text).find(), text);
    }

    @Test
    void layoutIsRememberedAndAClosedWorkbenchAsksForNothing() throws IOException {
        WindowDriver ada = play();
        openOnly(ada, "server");
        ada.awaitText("#clients", "Ada");
        ada.click("#leave");

        WindowDriver again = play();
        again.awaitText("#clients", "Ada");
        assertFalse(onFx(() -> again.shows("#ask")));

        again.press(KeyCode.F12);
        again.awaitFrames(15);
        Optional<Wire.ZoneReport> last = onFx(() -> again.client().debugger().report());
        again.awaitFrames(15);
        assertEquals(last, onFx(() -> again.client().debugger().report()));
    }

    @Test
    void zoneIsPausedSteppedAndGivenBots() throws IOException {
        WindowDriver ada = play();
        openOnly(ada, "control");
        ada.click("#bots10");
        await("the bots", () -> ada.view().units().size() == 11);

        ada.click("#pace-0");
        ada.awaitText("#notice", "Paused by Ada");
        ada.click("#tool-inspector");
        await(
                "the last frame",
                () -> ada.client()
                        .debugger()
                        .report()
                        .filter(report -> report.getFrame() == ada.view().frame())
                        .isPresent());
        ada.awaitText("#inspector", "Extra 10");
        ada.click("#tool-inspector");
        long paused = onFx(ada::view).frame();
        ada.click("#step");

        await("one more frame", () -> ada.view().frame() == paused + 1);
        ada.click("#pace-1");
        ada.awaitFrames(5);
    }

    @Test
    void guestIsToldOfTheRole() throws IOException {
        var address =
                harness.world().open(ColouredTileMap.plain(30).writeIn(folder)).address();
        WindowDriver guest = harness.open(new InitialScreen.Join(address, Login.guest("Eve"), null))
                .awaitWorld();

        openOnly(guest, "zone");

        guest.awaitText("#zone", "needs the debug role");
        assertEquals(Optional.empty(), onFx(() -> guest.client().debugger().report()));
    }

    @Test
    void oneKeySavesWhatWasPlayedAndItReplaysWithItsMap() throws IOException {
        WindowDriver ada = play();
        Position start = onFx(ada::view).self().position();
        Position goal = Position.ofTiles(18.5, 16.5);
        ada.clickGround(goal);
        ada.awaitArrivalAt(goal);

        ada.press(KeyCode.F9);
        ada.awaitText("#chat-log", "Saved the last two minutes");
        ada.clickText("#chat-log .local", "Open the recording");
        WindowDriver watcher = harness.awaitSecondWindow();

        assertTrue(onFx(watcher::picture).share(ColouredTileMap.GREEN) > 0.5);
        watcher.awaitArrivalAt(goal);
        watcher.awaitText("#play-pause", "Play");
        long last = onFx(watcher::view).frame();
        watcher.click("#step-back");
        await("the frame before", () -> watcher.view().frame() == last - 1);
        watcher.press(KeyCode.F8);
        watcher.awaitText("#answer", "Your click on (18.");
        watcher.tabTo("#track");
        watcher.press(KeyCode.HOME);
        await("the start", () -> watcher.view().self().position().equals(start));
    }

    @Test
    void replayOpensAskInPlaceOfToolsThatNeedAServer() throws IOException {
        WindowDriver ada = play();
        ada.press(KeyCode.F6);

        ada.press(KeyCode.F9);
        ada.awaitText("#chat-log", "Open the recording");
        ada.clickText("#chat-log .local", "Open the recording");

        WindowDriver watcher = harness.awaitSecondWindow();
        await("the Ask tool", () -> watcher.shows("#answer"));
        assertFalse(onFx(() -> ada.shows("#answer")));
    }

    @Test
    void keyboardOpensASavedRecordingFromAChatThatHasGivenWay() throws IOException {
        WindowDriver ada = play();
        ada.press(KeyCode.F2);

        ada.press(KeyCode.F9);
        ada.awaitText("#chat-log", "Open the recording");
        await("the chat to show", () -> ada.node("#chat").getParent().getOpacity() == 1);
        ada.tabTo("#chat-log");
        ada.press(KeyCode.ENTER);
        ada.clickMenuItem("Open the recording");

        WindowDriver watcher = harness.awaitSecondWindow();
        assertTrue(onFx(() -> watcher.shows("#timeline")));
    }
}
