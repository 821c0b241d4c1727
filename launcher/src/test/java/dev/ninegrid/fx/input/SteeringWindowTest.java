package dev.ninegrid.fx.input;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.ninegrid.fx.settings.KeyAction;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.fx.settings.SettingsFile;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.geometry.Point2D;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SteeringWindowTest extends WindowFixture {
    private WindowDriver ada;

    @BeforeEach
    void enter() throws IOException {
        ada = harness.play(ColouredTileMap.plain(200).writeIn(folder), "Ada");
    }

    @AfterEach
    void letGoOfEverything() {
        ada.release();
    }

    @Test
    void lettersAndArrowsSteerWhileTheyAreDown() {
        Map.of(
                        KeyCode.W,
                        Facing.NORTH,
                        KeyCode.A,
                        Facing.WEST,
                        KeyCode.S,
                        Facing.SOUTH,
                        KeyCode.D,
                        Facing.EAST,
                        KeyCode.UP,
                        Facing.NORTH,
                        KeyCode.LEFT,
                        Facing.WEST,
                        KeyCode.DOWN,
                        Facing.SOUTH,
                        KeyCode.RIGHT,
                        Facing.EAST)
                .forEach((key, heading) -> {
                    ada.hold(key);
                    ada.awaitWalking(heading);
                    ada.release(key);
                    ada.awaitStanding();
                });
    }

    @Test
    void twoKeysMakeADiagonalAndOppositeKeysCancel() {
        ada.hold(KeyCode.S, KeyCode.D);
        ada.awaitWalking(45);
        ada.release(KeyCode.S);
        ada.awaitWalking(Facing.EAST);
        ada.hold(KeyCode.A);
        ada.awaitStanding();
    }

    @Test
    void onAnIsometricMapKeysGoByTheScreen(@TempDir Path other) throws IOException {
        WindowDriver bo = harness.play(
                new ColouredTileMap(200)
                        .grid("orientation='isometric'")
                        .spawn(100, 100)
                        .writeIn(other),
                "Bo");

        bo.hold(KeyCode.RIGHT);
        bo.awaitWalking(315);
        bo.release();
    }

    @Test
    void shiftRunsAndEmptiesTheStaminaBar() {
        ada.hold(KeyCode.SHIFT, KeyCode.D);
        awaitSpeed(Motion.RUNNING_SPEED);
        await("the bar to fall", () -> ((ProgressBar) ada.node("#stamina")).getProgress() < 0.9);

        ada.release(KeyCode.SHIFT);
        awaitSpeed(Motion.WALKING_SPEED);
    }

    @Test
    void turningLeavesTheUnitWhereItStands() {
        Position start = onFx(ada::view).self().position();

        ada.press(KeyCode.E);
        await("a turn", () -> ada.view().self().facing() == Facing.WEST);
        ada.press(KeyCode.Q);
        await("a turn back", () -> ada.view().self().facing() == Facing.SOUTH);

        assertEquals(start, onFx(ada::view).self().position());
    }

    @Test
    void knockbackKeyThrowsTheUnitBackward() {
        ada.press(KeyCode.K);

        ada.awaitArrivalAt(Position.ofTiles(100.5, 96.5));
        assertEquals(Facing.SOUTH, onFx(ada::view).self().facing());
    }

    @Test
    void typingInTheChatNeverMovesTheUnit() {
        ada.startChatting();
        for (KeyCode key : List.of(
                KeyCode.W,
                KeyCode.A,
                KeyCode.S,
                KeyCode.D,
                KeyCode.K,
                KeyCode.E,
                KeyCode.UP,
                KeyCode.DOWN,
                KeyCode.RIGHT,
                KeyCode.SHIFT)) {
            ada.press(key);
        }
        ada.press(KeyCode.ENTER);

        ada.awaitText("#chat-log", "wasdke");
        ada.awaitFrames(10);
        assertEquals(0, onFx(ada::view).lastInput());
        assertEquals(Position.ofTiles(100.5, 100.5), onFx(ada::view).self().position());
    }

    @Test
    void startingToChatOrOpeningTheSettingsLetsGoOfAHeldKey() {
        ada.hold(KeyCode.D);
        ada.awaitWalking(Facing.EAST);
        ada.startChatting();
        ada.awaitStanding();
        ada.release();
        ada.press(KeyCode.ESCAPE);

        ada.hold(KeyCode.A);
        ada.awaitWalking(Facing.WEST);
        ada.click("#open-settings");
        ada.awaitStanding();
    }

    @Test
    void holdingTheButtonSteersTowardThePointerAndPastWhereItWas() {
        ada.holdButtonOver(Position.ofTiles(100.5, 97.5));

        await("a walk past that place", () -> ada.view().self().position().tileY() < 94);
        ada.releaseButton();
        ada.awaitStanding();
        assertEquals(100.5, onFx(ada::view).self().position().tileX(), 0.5);
    }

    @Test
    void keyThatIsDownOutlastsAClickAHoldAndItsOwnRepeats() {
        ada.hold(KeyCode.D);
        ada.awaitWalking(Facing.EAST);
        ada.clickDot(new Point2D(440, 150));
        doOnFx(() ->
                ada.map().fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.D, false, false, false, false)));
        ada.holdButtonAt(new Point2D(200, 320));
        ada.awaitFrames(20);
        assertNotEquals(Facing.EAST, onFx(ada::view).self().facing());

        ada.releaseButton();
        ada.awaitWalking(Facing.EAST);
    }

    @Test
    void holdThatLosesTheFocusStopsAndItsReleaseIsNoClick() {
        ada.holdButtonOver(Position.ofTiles(100.5, 97.5));
        ada.awaitWalking(Facing.NORTH);
        ada.startChatting();
        ada.awaitStanding();
        int input = onFx(ada::view).lastInput();

        ada.releaseButton();
        ada.awaitFrames(15);
        assertEquals(input, onFx(ada::view).lastInput());
    }

    @Test
    void reboundKeyWorksAtOnceAndIsRemembered() {
        ada.click("#open-settings");
        ada.click("#keys-page");
        ada.click("#key-up-0");
        ada.press(KeyCode.F2);
        ada.awaitText("#settings-remark", "is reserved");
        ada.press(KeyCode.E);
        ada.awaitText("#settings-remark", "no longer bound");
        ada.press(KeyCode.ESCAPE);
        await("the game to have the keyboard", () -> ada.stage().getScene().getFocusOwner() == ada.map());

        ada.press(KeyCode.W);
        ada.awaitFrames(10);
        assertEquals(0, onFx(ada::view).lastInput());
        ada.hold(KeyCode.E);
        ada.awaitWalking(Facing.NORTH);

        KeyBindings stored =
                new SettingsFile(folder.resolve("settings.json")).current().keys();
        assertEquals(List.of(KeyCode.E, KeyCode.UP), stored.of(KeyAction.UP));
        assertEquals(List.of(), stored.of(KeyAction.TURN_RIGHT));
    }

    private void awaitSpeed(int speed) {
        await(
                "a speed of " + speed,
                () -> ada.view().self().isMoving() && ada.view().self().motion().speed() == speed);
    }
}
