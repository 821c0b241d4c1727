package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.control.MenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.InputMethodHighlight;
import javafx.scene.input.InputMethodTextRun;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChatWindowTest extends WindowFixture {
    private WindowDriver ada;
    private WindowDriver second;

    @BeforeEach
    void openTwoWindows() throws IOException {
        ada = harness.play(ColouredTileMap.plain(20).writeIn(folder), "Ada");
        second = harness.secondWindowOf(ada);
    }

    @Test
    void twoWindowsTalkInThePanelAndInBubbles() {
        ada.say("/s <b>Hi_0</b>");
        second.awaitText("#map", "<b>Hi_0</b>");
        second.say("Hello");
        ada.awaitText("#chat-log", "Hello");
        second.awaitText("#chat-log", "Hello");

        assertEquals(List.of("Nearby Ada: <b>Hi_0</b>", "World Ada 2: Hello"), heardBy(ada));
        assertEquals(heardBy(ada), heardBy(second));
        assertFalse(onFx(() -> ada.textOf("#map")).contains("Hello"));
    }

    /** Input methods differ in whether they pass the committing Enter on before its text or after. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void firstEnterCommitsComposedTextAndSecondSendsItOnce(boolean enterComesFirst) {
        ada.startChatting();
        var enter = new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false);
        var composed = List.of(new InputMethodTextRun("nihao", InputMethodHighlight.UNSELECTED_RAW));
        var commit = new InputMethodEvent(InputMethodEvent.INPUT_METHOD_TEXT_CHANGED, List.of(), "你好", 0);

        doOnFx(() -> {
            ada.chatField()
                    .fireEvent(new InputMethodEvent(InputMethodEvent.INPUT_METHOD_TEXT_CHANGED, composed, "", 5));
            ada.chatField().fireEvent(enterComesFirst ? enter : commit);
            ada.chatField().fireEvent(enterComesFirst ? commit : enter);
        });
        assertEquals("你好", onFx(() -> ada.chatField().getText()));

        ada.press(KeyCode.ENTER);
        ada.say("end");
        second.awaitText("#chat-log", "Ada: end");
        assertEquals(List.of("World Ada: 你好", "World Ada: end"), heardBy(second));
    }

    @Test
    void hugePasteTroublesOnlyItsSender() {
        ada.startChatting();
        doOnFx(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, "a".repeat(40_000))));

        ada.press(KeyCode.SHORTCUT, KeyCode.V);
        ada.press(KeyCode.ENTER);
        ada.awaitText("#chat-log", "The message has 40000 characters. Shorten it to 500 or fewer.");

        ada.press(KeyCode.SHORTCUT, KeyCode.A);
        ada.write("Oops");
        ada.press(KeyCode.ENTER);
        second.awaitText("#chat-log", "Oops");
        assertEquals(List.of("World Ada: Oops"), heardBy(second));
        assertTrue(onFx(ada::isPlaying));
    }

    @Test
    void nameMenuWhispersAndInvitesAndTheTabsSortIt() {
        second.say("Hello");
        ada.clickText(".name", "Ada 2");
        ada.clickMenuItem("Whisper to Ada 2");
        ada.write("psst");
        ada.press(KeyCode.ENTER);
        second.awaitText("#chat-log", "From Ada: psst");
        assertEquals("Whisper", onFx(() -> second.textOf("#tab-whisper")));
        second.say("/r yes");
        ada.awaitText("#chat-log", "From Ada 2: yes");

        ada.clickText(".name", "Ada 2");
        ada.clickMenuItem("Invite to party");
        second.clickText(".invitation", "Accept");
        openTab(second, "party");
        second.write("only us");
        second.press(KeyCode.ENTER);
        ada.awaitText("#chat-log", "Party Ada 2: only us");
        await("the party", () -> !ada.view().party().isEmpty());
        List<String> offered = onFx(() -> ((ChatPanel) ada.node("#chat"))
                .menuFor("Ada 2").getItems().stream().map(MenuItem::getText).toList());
        assertEquals(List.of(true, false), List.of(offered.contains("Copy name"), offered.contains("Invite to party")));
        openTab(ada, "whisper");
        await("the whispers alone", () -> ada.chatLines().equals(List.of("To Ada 2: psst", "From Ada 2: yes")));
        assertEquals("Whisper", onFx(() -> ada.textOf("#tab-whisper")));
    }

    @Test
    void lineTypedForAPartyThatHasEndedGoesNowhereElse() {
        ada.say("/party create");
        openTab(ada, "party");
        ada.write("our secret");
        onFx(ada::client)
                .chat(new ChatCommand.ManageGroup(ChatCommand.GroupKind.PARTY, ChatCommand.GroupAction.LEAVE, "", ""))
                .join();
        ada.press(KeyCode.ENTER);

        ada.awaitText("#chat-log", "You are not in the channel 'party'");
        assertEquals("our secret", onFx(() -> ada.chatField().getText()));
    }

    @Test
    void placeLinkWalksThereAndALineCanBeCompletedRecalledAndCopied() {
        ada.startChatting();
        ada.write("[place:4,5] ad");
        ada.press(KeyCode.TAB);
        ada.press(KeyCode.ENTER);
        second.clickText(".place", "[4, 5]");
        second.awaitArrivalAt(Position.ofTiles(4, 5));

        open(second);
        second.doubleClick(".line.mention .time");
        second.press(KeyCode.SHORTCUT, KeyCode.C);
        assertEquals(
                "World Ada: [4, 5] Ada 2",
                onFx(() -> Clipboard.getSystemClipboard().getString()));
        ada.startChatting();
        ada.press(KeyCode.UP);
        assertEquals("[place:4,5] Ada 2 ", onFx(() -> ada.chatField().getText()));
    }

    @Test
    void scrollPositionHoldsAndAHundredThousandLinesMakeOnlyAScreenfulOfNodes() {
        flood(0, 95_000);
        ada.awaitText("#chat-log", "line 94999");
        ada.startChatting();
        ada.press(KeyCode.PAGE_UP);
        ada.awaitText("#chat-newest", "more");
        List<String> reading = onFx(ada::chatLines);

        flood(95_000, 100_000);
        ada.awaitText("#chat-newest", "5,00");
        assertEquals(reading, onFx(ada::chatLines));
        assertTrue(reading.size() < 12, reading.toString());
        ada.click("#chat-newest");
        ada.awaitText("#chat-log", "line 99999");
    }

    @Test
    void idleChatLetsClicksThroughItsLinesAndAnOpenOneDoesNot() {
        ada.say("click through me");
        ada.awaitText("#chat-log", "click through me");
        await("an idle chat", () -> isIdle(ada));
        double idleHeight = onFx(() -> ada.node("#chat").getLayoutBounds().getHeight());
        ada.clickText(".words", "click through me");
        await("a walk", () -> ada.view().self().isMoving());

        open(ada);
        assertTrue(onFx(() -> ada.node("#chat").getLayoutBounds().getHeight()) > idleHeight);
        ada.clickText(".words", "click through me");
        assertTrue(onFx(() -> ada.focusOwner().equals(ada.chatField())));
    }

    @Test
    void failedCommandLeavesTheBoxAndStaysInTheHistory() {
        ada.say("/nonsense");
        ada.awaitText("#chat-log", "There is no command /nonsense");
        ada.say("/party leave");
        await(
                "the server's refusal",
                () -> ada.node("#chat-log").lookupAll(".warned").size() == 2);
        assertEquals("", onFx(() -> ada.chatField().getText()));

        ada.startChatting();
        ada.press(KeyCode.UP);
        ada.press(KeyCode.UP);
        assertEquals("/nonsense", onFx(() -> ada.chatField().getText()));
    }

    private static boolean isIdle(WindowDriver player) {
        return player.node("#chat").getPseudoClassStates().contains(PseudoClass.getPseudoClass("idle"));
    }

    private static void open(WindowDriver player) {
        player.startChatting();
        await("the chat to open", () -> !isIdle(player));
    }

    private static void openTab(WindowDriver player, String channel) {
        open(player);
        player.click("#tab-" + channel);
    }

    private void flood(int from, int to) {
        doOnFx(() -> {
            var panel = (ChatPanel) ada.node("#chat");
            IntStream.range(from, to)
                    .forEach(number -> panel.show(new ChatLine(
                            "world",
                            "Bo",
                            "",
                            List.of(new ChatLine.PlainText("line " + number)),
                            Instant.now(),
                            false,
                            false,
                            false)));
        });
    }

    /** All that follows the welcome. */
    private static List<String> heardBy(WindowDriver player) {
        return onFx(player::chatLines).stream()
                .filter(line -> !line.startsWith("Welcome"))
                .toList();
    }
}
