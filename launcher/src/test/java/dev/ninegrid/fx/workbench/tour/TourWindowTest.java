package dev.ninegrid.fx.workbench.tour;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.SyncMode;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

class TourWindowTest extends WindowFixture {
    @Test
    void tourFollowsAWalkAndAStallAndLeavesItsToolsOpen() throws IOException {
        WindowDriver ada = harness.play(
                ColouredTileMap.plain(48)
                        .with("<properties><property name='cellSize' value='24'/></properties>")
                        .writeIn(folder),
                "Ada");

        ada.click("#start-tour");
        ada.awaitText("#tour", "Cross a cell border");
        await("the minimap to give way", () -> isPutAway(ada, "#minimap"));
        ada.clickGround(Position.ofTiles(21.5, 26.5));
        ada.awaitText("#tour", "from cell 1,1 to 0,1");
        ada.click("#tour-action");
        ada.click("#stall-short");
        ada.awaitText("#tour", "Your client has caught up");
        ada.click("#tour-action");

        await("the card to go", () -> !ada.shows("#tour"));
        assertTrue(onFx(() -> ada.shows("#aoi-legend") && ada.shows("#frame-queue")));
        ada.click("#toggle-panels");
        await("the minimap to be back", () -> !isPutAway(ada, "#minimap"));
    }

    @Test
    void tourOnOneCellInStateSyncPutsEverythingBackWhenItIsEnded() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(12).writeIn(folder), "Ada");
        doOnFx(() -> ada.client().configure(ada.client().options().withSync(SyncMode.STATE)));
        await("state sync", () -> ada.view().sync() == SyncMode.STATE);

        ada.click("#start-tour");
        ada.awaitText("#tour", "fits in one cell");
        ada.awaitStillCamera();
        double mapSide = onFx(
                () -> ada.viewport().y(Position.ofTiles(0, 12)) - ada.viewport().y(Position.ofTiles(0, 0)));
        assertTrue(mapSide > 0.8 * onFx(() -> ada.map().getHeight()), "The map is only " + mapSide + " pixels high");
        ada.click("#tour-action");
        ada.awaitText("#tour", "You are in state sync");
        ada.click("#tour-action");
        ada.awaitText("#tour", "Hold up the connection");
        ada.click("#tour-end");

        await("the dock to close", () -> !ada.shows("#workbench") && !ada.shows("#tour"));
        assertEquals(SyncMode.STATE, onFx(() -> ada.client().options().sync()));
    }

    @Test
    void keyboardReachesTheDefinitions() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(12).writeIn(folder), "Ada");
        ada.press(KeyCode.F3);
        ada.awaitText("#frame-queue", "25 frames of commands a second");
        assertFalse(onFx(() -> ada.textOf("#frame-queue").contains("It grows with the jitter")));

        ada.tabTo("#frame-queue-terms");
        ada.press(KeyCode.ENTER);
        ada.awaitText("#frame-queue", "It grows with the jitter");
        ada.tabTo("#stall-short");
        await("the button's tooltip", () -> showsTooltip("Stall: "));
        ada.press(KeyCode.ESCAPE);
        ada.awaitFocus("#map");
        assertFalse(onFx(() -> showsTooltip("Stall: ")));
    }

    private static boolean showsTooltip(String start) {
        return Window.getWindows().stream()
                .anyMatch(
                        window -> window instanceof Tooltip tip && tip.getText().startsWith(start));
    }

    private static boolean isPutAway(WindowDriver window, String selector) {
        return Stream.iterate(window.node(selector), Objects::nonNull, Node::getParent)
                .anyMatch(node -> node.getOpacity() == 0);
    }
}
