package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javafx.event.EventType;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;

/** What happens to play, and to the player's typing, when the link drops or a card appears. */
class InterruptionWindowTest extends WindowFixture {
    private static final Map<Character, KeyCode> KEYS = Map.of(
            '\n', KeyCode.ENTER, '\t', KeyCode.TAB, ' ', KeyCode.SPACE, '\u001B', KeyCode.ESCAPE, '\b', KeyCode.DOWN);

    /** Opening the chat, a line, completed names, giving up, recentring and walking. */
    private static final String PLAYING = "\nhello there\n/w Su\t hi\n/party invite Su\t\t\n\u001B \b \b\n";

    @Test
    void cutLinkComesBackWithNoCard() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(20).writeIn(folder), "Ada");
        ada.startChatting();
        ada.write("still ");

        long frame = onFx(ada::view).frame();
        doOnFx(() -> ada.client().cut());
        await("play to go on", () -> ada.isPlaying() && ada.view().frame() > frame + 25);

        assertFalse(onFx(() -> ada.shows("#failure")));
        ada.write("here");
        assertEquals("still here", onFx(() -> ada.chatField().getText()));
    }

    @Test
    void typingPressesNothingOnTheDisconnectedCard() throws IOException {
        Path map = ColouredTileMap.plain(20).writeIn(folder);
        ServerAddress server = harness.world().open(map).address();
        WindowDriver ada = harness.open(new InitialScreen.Join(server, Login.guest("Ada"), null))
                .awaitWorld();
        ada.startChatting();

        harness.play(map, "Bo").say("/kick Ada");
        ada.awaitText("#reason", "kicked");

        assertIgnoresPlaying(ada, "#failure");
        pressByKeyboard(ada, "#retry");
        ada.awaitFocus("#password");
        assertEquals("", onFx(() -> ada.textOf("#password").replace("Not needed for guests", "")));
    }

    @Test
    void typingDoesNotDismissTheWarningThatNothingIsSaved() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("ninegrid.db"), "No database.");
        WindowDriver ada =
                harness.open(new InitialScreen.Play(ColouredTileMap.plain(20).writeIn(folder), "Ada"));
        ada.awaitText("#reason", "ninegrid.db");

        assertIgnoresPlaying(ada, "#failure");
        pressByKeyboard(ada, "#play-on");
        ada.awaitFocus("#map");
    }

    @Test
    void textAfterTabTakesTheFocusOffTheButton() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(20).writeIn(folder), "Ada");
        harness.world().close();
        ada.awaitText("#reason", "The server has stopped");
        ada.press(KeyCode.TAB);
        ada.awaitFocus("#retry");

        doOnFx(() -> type(ada, " hi\n"));

        assertTrue(onFx(() -> ada.shows("#failure")));
        ada.awaitFocus("#failure");
    }

    private static void assertIgnoresPlaying(WindowDriver player, String card) {
        Node before = onFx(() -> player.node(card));
        // In one go, so that a busy machine cannot turn it into typing with pauses.
        doOnFx(() -> type(player, PLAYING));
        assertSame(before, onFx(() -> player.node(card)));
        player.awaitFocus(card);
    }

    /** Tab counts again once the typing has paused. */
    private static void pressByKeyboard(WindowDriver player, String button) {
        await("Tab to reach " + button, () -> {
            type(player, "\t");
            return player.focusOwner().equals(player.node(button));
        });
        player.press(KeyCode.ENTER);
    }

    private static void type(WindowDriver player, String keys) {
        for (int index = 0; index < keys.length(); index++) {
            char character = keys.charAt(index);
            KeyCode code = KEYS.getOrDefault(character, KeyCode.A);
            fire(player, KeyEvent.KEY_PRESSED, KeyEvent.CHAR_UNDEFINED, code);
            fire(player, KeyEvent.KEY_TYPED, String.valueOf(character), KeyCode.UNDEFINED);
            fire(player, KeyEvent.KEY_RELEASED, KeyEvent.CHAR_UNDEFINED, code);
        }
    }

    private static void fire(WindowDriver player, EventType<KeyEvent> type, String character, KeyCode code) {
        player.focusOwner().fireEvent(new KeyEvent(type, character, "", code, false, false, false, false));
    }
}
