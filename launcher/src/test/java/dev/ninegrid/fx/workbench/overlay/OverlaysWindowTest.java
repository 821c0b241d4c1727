package dev.ninegrid.fx.workbench.overlay;

import static dev.ninegrid.fx.testing.ColouredTileMap.GRASS;
import static dev.ninegrid.fx.testing.ColouredTileMap.GREEN;
import static dev.ninegrid.fx.testing.ColouredTileMap.ROSES;
import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.Screenshot;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlaysWindowTest extends WindowFixture {
    private static final int GOLD = 0xffffd166;
    private static final int ORANGE = 0xfff08700;
    private static final Map<WorkbenchTool, String> PANELS = Map.of(
            WorkbenchTool.AOI,
            "#aoi-legend",
            WorkbenchTool.FRAME_QUEUE,
            "#frame-queue",
            WorkbenchTool.NAVMESH,
            "#navmesh-legend",
            WorkbenchTool.NETWORK,
            "#network",
            WorkbenchTool.SIMULATOR,
            "#simulator",
            WorkbenchTool.COMPARE,
            "#map-twin");

    @Test
    void eachOverlayIsListedByF1AndTogglesByItsKeyAndItsChip() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(20).writeIn(folder), "Ada");

        ada.press(KeyCode.F1);
        for (WorkbenchTool overlay : PANELS.keySet()) {
            ada.awaitText("#key-help", overlay.key().orElseThrow().getName() + overlay.title());
        }
        ada.press(KeyCode.ESCAPE);
        await("the keys to close", () -> !ada.shows("#key-help"));

        PANELS.forEach((overlay, panel) -> {
            assertFalse(onFx(() -> ada.shows(panel)));
            ada.press(overlay.key().orElseThrow());
            await(panel + " to show", () -> ada.shows(panel));
            ada.click("#tool-" + overlay.name().toLowerCase(Locale.ROOT));
            await(panel + " to hide", () -> !ada.shows(panel));
        });
    }

    @ParameterizedTest
    @CsvSource({"-101, -2", "-100, -1", "-1, -1", "0, 0", "99, 0"})
    void aoiOverlayCountsCellsByFloorDivision(int x, int cell) throws IOException {
        String chunk = "<chunk x='%s' y='48' width='16' height='16'>" + ColouredTileMap.csv(16, (column, row) -> GRASS)
                + "</chunk>";
        Path map = new ColouredTileMap(16)
                .grid("orientation='orthogonal' infinite='1'")
                .with("<properties><property name='cellSize' value='100'/></properties>")
                .with("<layer name='Ground' width='16' height='16'><data encoding='csv'>")
                .with(chunk.formatted(-160) + chunk.formatted(144) + "</data></layer>")
                .spawn(x, 50)
                .writeIn(folder);
        WindowDriver ada = harness.play(map, "Ada");

        ada.press(KeyCode.F2);

        ada.awaitText("#aoi-legend", "My cell " + cell + ",0,");
        ada.awaitStillCamera();
        Viewport viewport = onFx(ada::viewport);
        Screenshot picture = onFx(ada::picture);
        for (int border : List.of(cell * 100, cell * 100 + 100)) {
            var onBorder = Position.ofTiles(border, 80);
            assertEquals(GOLD, picture.at(viewport.x(onBorder), viewport.y(onBorder)), "my cell's border at " + border);
        }
    }

    @Test
    void aoiOverlayCountsWhoComesAndGoes() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(20).writeIn(folder), "Ada");
        ada.press(KeyCode.F2);

        WindowDriver second = harness.secondWindowOf(ada);
        ada.awaitText("#aoi-legend", "2 unitsCame into view: 1Went out of view: 0");
        second.click("#leave");
        ada.awaitText("#aoi-legend", "1 unitCame into view: 1Went out of view: 1");
    }

    @Test
    void stalledLinkCatchesUpWithEveryChecksumRight() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(20).writeIn(folder), "Ada");
        ada.press(KeyCode.F3);
        var said = new StringBuilder();
        doOnFx(() -> ((Label) ada.node("#pace")).textProperty().addListener((text, before, now) -> said.append(now)));

        ada.click("#stall-long");

        await("the stall to show", () -> said.indexOf("stalled") >= 0);
        await("the catching up to show", () -> said.indexOf("skipped", said.indexOf("stalled")) >= 0);
        await("a short queue", () -> ada.client().frameQueue().queued().size() <= 2);
        ada.awaitText("#checksums", "Checksums: all");
    }

    @Test
    void navmeshOverlayShowsPolygonsAndMyLastSearch() throws IOException {
        Path map = ColouredTileMap.plain(40)
                .layer("Collision", (x, y) -> x == 22 && Math.abs(y - 20) <= 1 ? ROSES : 0)
                .writeIn(folder);
        WindowDriver ada = harness.play(map, "Ada");

        ada.press(KeyCode.F4);
        ada.awaitText("#navmesh-legend", "Convex polygons");
        await("the mesh to cover the open ground", () -> ada.picture().share(GREEN) < 0.05);
        assertEquals(0, onFx(ada::picture).count(ORANGE));

        ada.clickGround(Position.ofTiles(24.5, 20.5));
        ada.awaitText("#navmesh-legend", "Nodes expanded");
        await("expanded nodes on the map", () -> ada.picture().count(ORANGE) > 0);

        ada.press(KeyCode.F4);
        await("bare ground", () -> ada.picture().share(GREEN) > 0.98);
    }
}
