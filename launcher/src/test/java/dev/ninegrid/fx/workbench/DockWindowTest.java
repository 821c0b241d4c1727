package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.settings.SettingsFile;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Control;
import javafx.scene.control.ListView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

class DockWindowTest extends WindowFixture {
    private static final Pattern ENGLISH_WORD = Pattern.compile("[A-Za-z]?[a-z]{3,}");

    /** Names of keys, formats, units, commands, files, kinds of unit and this test's map stay as they are in every language. */
    private static final Pattern UNTRANSLATED = Pattern.compile(
            "Page (Up|Down)|Home|Enter|Shift|JUnit|Chrome( trace)?|[kM]bit/s|\\S*[/\\\\]\\S+|\\S+\\.\\w{2,}|meadow|player #");

    private WindowDriver play() throws IOException {
        return harness.play(ColouredTileMap.plain(30).writeIn(folder), "Ada");
    }

    @Test
    void chartShowsItsValuesAndGrowsAndTheSimulatorShowsWithItsPanelClosed() throws IOException {
        WindowDriver ada = play();
        ada.press(KeyCode.F5);
        ada.awaitText("#chart-round-trip", " ms");
        ada.click("#chart-round-trip");
        ada.awaitText("#chart-round-trip .readout", " s · ");

        double natural = onFx(() -> heightOf(ada, "#chart-in"));
        doOnFx(() -> ada.node("#grip-network").requestFocus());
        for (int step = 0; step < 3; step++) {
            ada.press(KeyCode.DOWN);
        }
        await("a taller chart", () -> heightOf(ada, "#chart-in") > natural + 5);
        int stored = new SettingsFile(folder.resolve("settings.json"))
                .current()
                .workbench()
                .heightOf("network");
        assertEquals(onFx(() -> heightOf(ada, ".panel-scroller")), stored, 1);

        ada.press(KeyCode.HOME);
        await("the natural height", () -> heightOf(ada, "#chart-in") == natural);
        ada.press(KeyCode.F5);

        assertFalse(onFx(() -> ada.shows("#simulator-bar")));
        ada.press(KeyCode.F6);
        ada.click("#mobile");
        ada.press(KeyCode.F6);
        ada.awaitText("#simulator-bar", "120 ±40 ms · 2% loss");
        ada.click("#simulator-off");
        await("the bar to go", () -> !ada.shows("#simulator-bar"));
        assertEquals(NetworkConditions.PERFECT, ada.client().options().network());
    }

    private static double heightOf(WindowDriver player, String selector) {
        return player.node(selector).getLayoutBounds().getHeight();
    }

    @Test
    void changeOfLanguageLeavesNoEnglishLiveOrInAReplay() throws IOException {
        WindowDriver ada = play();
        ada.client().configure(ada.client().options().withNetwork(NetworkConditions.PERFECT.withLatency(10)));
        Position goal = Position.ofTiles(16.5, 15.5);
        ada.clickGround(goal);
        ada.awaitArrivalAt(goal);
        Path file = folder.resolve("walk.ngr");
        ada.client().debugger().saveJournal(file).join();
        WindowDriver watcher = harness.open(new InitialScreen.Playback(file)).awaitWorld();
        openAllTools(watcher);
        openAllTools(ada);
        ada.awaitText("#frame-list", "walk");
        await("only the frames of the arrival and the walk", () -> {
            int rows = ((ListView<?>) ada.node("#frame-list")).getItems().size();
            return rows < ada.view().frame() / 4;
        });

        ada.click("#open-settings");
        ada.click("#language-zh-Hans");
        ada.click("#close-settings");

        ada.awaitText("#clients", "Ada");
        ada.awaitText("#simulator-bar", "关闭");
        for (WindowDriver window : List.of(ada, watcher)) {
            // These fill in after the change.
            window.awaitText("#inspector", "player #");
            window.awaitText("#answer", "点击");
            assertEquals(
                    List.of(),
                    onFx(() -> textsOf(window.stage().getScene().getRoot())
                            .filter(text -> ENGLISH_WORD
                                    .matcher(UNTRANSLATED.matcher(text).replaceAll(""))
                                    .find())
                            .distinct()
                            .toList()));
        }
    }

    private static void openAllTools(WindowDriver player) {
        if (!onFx(() -> player.shows("#workbench"))) {
            player.press(KeyCode.F12);
        }
        player.awaitText("#workbench", "Ask");
        doOnFx(() -> {
            for (WorkbenchTool tool : WorkbenchTool.values()) {
                if (player.node("#tool-" + tool.storedName()) instanceof ToggleButton toggle && !toggle.isSelected()) {
                    toggle.fire();
                }
            }
        });
    }

    /** All that is shown or read aloud, except for the chat's earlier lines. */
    private static Stream<String> textsOf(Node node) {
        if (!node.isVisible() || "chat-log".equals(node.getId())) {
            return Stream.empty();
        }
        Stream<String> own = Stream.of(
                node.getAccessibleText(),
                node instanceof Text text ? text.getText() : null,
                node instanceof TextInputControl field ? field.getPromptText() : null,
                node instanceof Control control && control.getTooltip() != null
                        ? control.getTooltip().getText()
                        : null);
        Stream<String> installed = node.hasProperties()
                ? node.getProperties().values().stream()
                        .filter(Tooltip.class::isInstance)
                        .map(tip -> ((Tooltip) tip).getText())
                : Stream.empty();
        Stream<String> below = node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(DockWindowTest::textsOf)
                : Stream.empty();
        return Stream.of(own, installed, below).flatMap(texts -> texts).filter(Objects::nonNull);
    }
}
