package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.fx.testing.BusyScreenRules;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowHarness;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The panels over the map, in a game that uses all of them. */
@Tag("slow")
class PanelsWindowTest {
    private static final List<String> PANELS = List.of(
            ".toolbar",
            "#note",
            "#interaction",
            "#boss-bar",
            "#death",
            "#party",
            "#status",
            "#quests",
            "#inventory",
            "#hud",
            "#chat");

    @TempDir
    Path folder;

    private WindowHarness harness;
    private WindowDriver ada;

    private void play(String settings) throws IOException, TimeoutException {
        Files.writeString(folder.resolve("settings.json"), "{\"version\": 1, " + settings + "}");
        harness = new WindowHarness(folder, BusyScreenRules.writeIn(folder.resolve("game")), 0);
        ada = harness.play(null, "Ada");
    }

    @AfterEach
    void stop() {
        harness.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh-Hans"})
    void nothingOverlapsWithEverythingOpenAtTheLargestScale(String language) throws Exception {
        play("\"uiScale\": 200, \"language\": \"" + language + "\"");
        GameClient bo = joinAsBo();
        ada.say("/party invite Bo");
        ada.awaitText("#chat-log", "Bo");
        await("Bo to be invited", () -> ada.shows("#tab-party"));
        bo.chat(new ChatCommand.ManageGroup(ChatCommand.GroupKind.PARTY, ChatCommand.GroupAction.JOIN, "", "Ada"))
                .join();
        run("west");
        await("the boss bar", () -> ada.shows("#boss-bar"));
        run("die");
        run("card");
        ada.press(KeyCode.I);
        doOnFx(() -> ((ToggleButton) ada.node("#chat-expand")).setSelected(true));
        for (String panel : PANELS) {
            await(panel, () -> ada.shows(panel));
        }

        // The first is the inside of an 800x600 window with a title bar.
        for (Point2D size : List.of(new Point2D(800, 570), new Point2D(1280, 720))) {
            doOnFx(() -> {
                ada.stage().setMinHeight(0);
                ada.stage().setWidth(size.getX());
                ada.stage().setHeight(size.getY());
            });
            await(
                    "the new size",
                    () -> ada.map().getWidth() == size.getX() && ada.map().getHeight() == size.getY());
            ada.awaitStillCamera();
            doOnFx(() -> ada.node("#action-mine").fireEvent(new ActionEvent()));
            ada.awaitText("#hint", "no ore");
            assertEquals(List.of(), onFx(this::layoutFaults), "at " + size);
        }
        double scale = onFx(() -> boundsOf(ada.node("#hud")).getWidth()
                / ada.node("#hud").getLayoutBounds().getWidth());
        assertEquals(1.25, scale, 0.01);

        ada.press(KeyCode.F1);
        awaitEnlargedWithinWindow("#key-help");
        ada.press(KeyCode.F1);
        ada.click("#open-large-map");
        awaitEnlargedWithinWindow("#large-map");
    }

    private void awaitEnlargedWithinWindow(String selector) {
        await(selector + " to be enlarged within the window", () -> {
            Node node = ada.node(selector);
            Bounds bounds = boundsOf(node);
            return ada.shows(selector)
                    && bounds.getWidth() > 1.1 * node.getLayoutBounds().getWidth()
                    && new BoundingBox(-1, -1, 1282, 722).contains(bounds);
        });
    }

    private List<String> layoutFaults() {
        ada.stage().getScene().getRoot().layout();
        Bounds screen = boundsOf(ada.map());
        var ownUnit = new BoundingBox(screen.getCenterX() - 24, screen.getCenterY() - 60, 48, 80);
        var faults = new ArrayList<String>();
        var seen = new ArrayList<Node>();
        for (Node slot : ada.stage().getScene().getRoot().lookupAll(".panel-slot")) {
            if (slot.isVisible()) {
                Bounds bounds = boundsOf(slot);
                if (!screen.contains(bounds) || (bounds.getHeight() > 0 && bounds.intersects(ownUnit))) {
                    faults.add(nameOf(slot) + " is off screen or covers the player");
                }
                seen.stream()
                        .filter(other -> bounds.intersects(boundsOf(other)))
                        .forEach(other -> faults.add(nameOf(slot) + " overlaps " + nameOf(other)));
                seen.add(slot);
            }
        }
        for (String panel : PANELS) {
            Node node = ada.node(panel);
            double room = node.getParent().getLayoutBounds().getHeight();
            if (room < Math.min(56, node.prefHeight(node.getLayoutBounds().getWidth()))) {
                faults.add(panel + " is only " + room + " high");
            }
        }
        return faults;
    }

    private static String nameOf(Node slot) {
        return ((PanelSlot) slot).getChildrenUnmodifiable().get(0).toString();
    }

    private static Bounds boundsOf(Node node) {
        return node.localToScene(node.getLayoutBounds());
    }

    @Test
    void titleBossBarAndDeathFollowTheGameAndADialogWorksWhileDeadAndHidden() throws Exception {
        play("\"name\": \"Ada\"");
        ada.awaitText("#status", "Eastern Marches");
        assertFalse(onFx(() -> ada.shows("#boss-bar") || ada.shows("#death")));

        run("west");
        ada.awaitText("#map-title", "Westwood");
        ada.awaitText("#boss-bar", "Ogre70 / 100");

        ada.press(KeyCode.U);
        ada.awaitText("#show-panels", "Show panels (U)");
        assertFalse(onFx(() -> isSeen("#hud") || isSeen("#chat") || isSeen(".toolbar")));
        ada.startChatting();
        assertTrue(onFx(() -> isSeen("#chat")));
        ada.write("/die");
        ada.press(KeyCode.ENTER);
        ada.awaitText("#death", "You died");
        await("the dialog", () -> isSeen("#interaction"));
        ada.click("#interaction .option");
        await("the revival", () -> !ada.shows("#death") && !ada.shows("#death-shade") && !ada.shows("#interaction"));
        ada.press(KeyCode.ESCAPE);
        await("the panels", () -> isSeen("#hud") && isSeen(".toolbar"));

        run("east");
        await("the boss bar to go", () -> !ada.shows("#boss-bar"));
    }

    @Test
    void gameKeepsItsKeyAndTheLargeMapStillOpens() throws Exception {
        play("\"name\": \"Ada\"");
        ada.press(KeyCode.M);
        ada.awaitText("#hint", "no ore");
        assertFalse(onFx(() -> ada.shows("#large-map") || ada.shows("#action-pray")));
        assertEquals("Map", onFx(() -> ada.textOf("#open-large-map")));
        ada.press(KeyCode.B);
        ada.awaitText("#chat-log", "You feel better.");

        ada.click("#open-large-map");
        ada.awaitText("#large-map", "Eastern Marches");
        await(
                "a large image",
                () -> ada.node("#large-map-image").getLayoutBounds().getHeight() > 500);
        run("die");
        await("the dialog in the map's place", () -> !ada.shows("#large-map") && isSeen("#interaction"));
    }

    @Test
    void playerMenuOpensByRightClickAndByKey() throws Exception {
        play("\"name\": \"Ada\"");
        ada.press(KeyCode.P);
        ada.awaitText("#hint", "No other player is nearby.");
        GameClient bo = joinAsBo();
        run("east");
        bo.command("east", "").join();
        Position spot = Position.ofTiles(10, 10);
        await(
                "both to arrive",
                () -> ada.view().units().stream().map(Unit::position).allMatch(spot::equals));

        ada.rightClickGround(Position.ofTiles(10, 9.5));
        ada.clickMenuItem("Whisper to Bo");
        await("a whisper", () -> ada.chatField().getText().equals("/w \"Bo\" "));
        ada.press(KeyCode.ESCAPE);

        ada.press(KeyCode.P);
        ada.clickMenuItem("Trade");
        ada.awaitText("#chat-log", "trade");
    }

    private GameClient joinAsBo() throws IOException {
        GameClient bo = harness.connector()
                .connect(harness.world().open(null).address(), Login.guest("Bo"), ClientOptions.PLAIN, event -> {});
        await("Bo to join", () -> bo.view().isPresent());
        return bo;
    }

    private void run(String command) {
        onFx(ada::client).command(command, "").join();
    }

    private boolean isSeen(String selector) {
        return ada.shows(selector)
                && Stream.iterate(ada.node(selector), Objects::nonNull, Node::getParent)
                        .allMatch(node -> node.getOpacity() > 0);
    }
}
