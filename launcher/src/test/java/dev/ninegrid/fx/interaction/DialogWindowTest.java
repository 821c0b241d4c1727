package dev.ninegrid.fx.interaction;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowHarness;
import dev.ninegrid.launcher.testing.DialogRules;
import dev.ninegrid.launcher.testing.TestGameFolder;
import dev.ninegrid.world.FrameRate;
import java.nio.file.Path;
import javafx.event.Event;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DialogWindowTest {
    private WindowDriver ada;

    @Test
    void dialogsAreAnsweredByKeysAndClicksAndNeverByAccident(@TempDir Path folder) throws Exception {
        Path game = TestGameFolder.write(folder.resolve("game"), DialogRules.class, "");
        try (var harness = new WindowHarness(folder, game, 0)) {
            ada = harness.play(null, "Ada");
            awaitDialog("Marta");

            // With nothing highlighted, Enter still opens the chat, where digits are text.
            ada.say("3 swords");
            ada.awaitText("#chat-log", "3 swords");
            ada.press(KeyCode.DIGIT1);
            ada.awaitText("#refusal", "Not on your life.");

            // The key that opens the text field is still down, and its repeats type nothing.
            ada.hold(KeyCode.DIGIT2);
            awaitDialog("Engraving");
            ada.awaitFocus("#dialog-field");
            repeat(KeyCode.DIGIT2, "2");
            ada.release(KeyCode.DIGIT2);
            int lastInput = ada.view().lastInput();
            ada.press(KeyCode.W);
            ada.write("asd /1 too long");
            assertEquals("wasd /1 ", onFx(() -> ((TextField) ada.node("#dialog-field")).getText()));
            ada.hold(KeyCode.ENTER);
            ada.awaitText("#chat-log", "Chose engrave 'wasd /1'");
            awaitClosed();
            repeat(KeyCode.ENTER, "\r");
            ada.release(KeyCode.ENTER);
            assertFalse(onFx(() -> ada.chatField().isFocused()));
            assertEquals(lastInput, ada.view().lastInput());

            // A key that was down before the dialog opened does not answer it.
            ada.hold(KeyCode.DIGIT3);
            talk();
            repeat(KeyCode.DIGIT3, "3");
            ada.release(KeyCode.DIGIT3);
            ada.press(KeyCode.DOWN);
            ada.press(KeyCode.ENTER);
            ada.awaitText("#refusal", "Not on your life.");
            ada.press(KeyCode.ESCAPE);
            awaitClosed();

            talk();
            ada.click("#option-3");
            ada.awaitText("#chat-log", "Chose bye");
        }
    }

    private void talk() {
        var unused = ada.client().command("talk", "");
        awaitDialog("Marta");
    }

    private void awaitDialog(String title) {
        await(title, () -> ada.shows("#dialog") && ada.textOf("#dialog-title").equals(title));
        long ready = ada.view().frame() + FrameRate.framesIn(StrayInputGuard.REACTION_TIME) + 3;
        await("the dialog to take input", () -> ada.view().frame() >= ready);
    }

    private void awaitClosed() {
        await("the dialog to close", () -> !ada.shows("#dialog"));
    }

    /** The robot does not repeat a held key, as a desktop does. */
    private void repeat(KeyCode key, String character) {
        doOnFx(() -> {
            Event.fireEvent(
                    ada.focusOwner(),
                    new KeyEvent(KeyEvent.KEY_PRESSED, "", character, key, false, false, false, false));
            Event.fireEvent(
                    ada.focusOwner(),
                    new KeyEvent(KeyEvent.KEY_TYPED, character, "", KeyCode.UNDEFINED, false, false, false, false));
        });
    }
}
