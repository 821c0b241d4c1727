package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.testing.ColouredTileMap.RED;
import static dev.ninegrid.fx.testing.ColouredTileMap.ROSES;
import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.CanvasSurface;
import dev.ninegrid.fx.draw.LightMap;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.RasterSurface;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.Screenshot;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.fx.testing.WindowHarness;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.canvas.Canvas;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

class LooksWindowTest extends WindowFixture {
    private static final int GOLD = 0xffffd166;

    @Test
    void tintDarkensTheMapButNotALightOrAName() throws Exception {
        Path game = folder.resolve("night");
        ColouredTileMap.plain(60).writeIn(Files.createDirectories(game.resolve("maps")));
        Files.writeString(game.resolve("game.json"), """
                {"maps": {"meadow": {"tint": "#404040"}}, "units": {"player": {"light": 5}}}""");
        harness.close();
        harness = new WindowHarness(folder, game, 0);
        WindowDriver ada = harness.play(null, "Ada");

        await("a name in full colour", () -> ada.picture().count(GOLD) > 0);
        await("the fade to end", () -> greenAt(ada, 7) == 0x28);
        assertTrue(onFx(() -> greenAt(ada, 1)) > 0x90);
        assertEquals(0x68, onFx(() -> greenAt(ada, 3.5)), 0x18, "half-way through the soft edge");
    }

    @Test
    void playerUnderARoofShowsAsASilhouette() throws IOException {
        WindowDriver ada = harness.play(
                ColouredTileMap.plain(40)
                        .layer("Over", (x, y) -> x > 22 ? ROSES : 0)
                        .writeIn(folder),
                "Ada");
        var under = Position.ofTiles(25.5, 20.5);

        ada.say("/goto 25.5 20.5");
        ada.awaitArrivalAt(under);
        ada.awaitStillCamera();

        doOnFx(() -> {
            Screenshot picture = ada.picture();
            double x = ada.viewport().x(under);
            double y = ada.viewport().y(under) - 20;
            assertEquals(RED, picture.at(x + 40, y));
            assertEquals(0x6d, picture.at(x, y) >> 16 & 0xFF, 2, "the roof, darkened");
        });
    }

    @Test
    void clickOnTheMiddleOfTheArchLeadsToTheForest() {
        WindowDriver ada = harness.play(null, "Ada");
        Position foot = onFx(() ->
                new Footprint(ada.map().map().orElseThrow().portals().get(0).area()).middle());
        var near = new Position(foot.x() - 3_000, foot.y() - 3_000);
        doOnFx(() -> ada.client().walkTo(near));
        await("the arch", () -> ada.view().self().position().distanceTo(near) < 1_500);
        ada.awaitStanding();
        ada.awaitStillCamera();

        ada.clickGround(new Position(foot.x(), foot.y() - 1_200));

        await("the forest", () -> ada.view().map().name().equals("forest"));
    }

    /** Windows in tests have no graphics card, so this is what checks the surface for those that have one. */
    @Test
    void canvasAndRasterDrawAlike() {
        var raster = new Bitmap(120, 120);
        drawScene(new RasterSurface(raster));
        Bitmap canvas = onFx(() -> {
            var node = new Canvas(120, 120);
            node.getGraphicsContext2D().setImageSmoothing(false);
            drawScene(new CanvasSurface(node.getGraphicsContext2D()));
            return Bitmap.of(node.snapshot(null, null), raster.bounds());
        });

        for (int y = 2; y < 120; y += 5) {
            for (int x = 2; x < 120; x += 5) {
                for (int shift = 0; shift < 24; shift += 8) {
                    assertEquals(
                            raster.pixelAt(x, y) >> shift & 0xFF,
                            canvas.pixelAt(x, y) >> shift & 0xFF,
                            16,
                            x + ", " + y);
                }
            }
        }
    }

    private static void drawScene(Surface surface) {
        var flag = new Bitmap(2, 2);
        new RasterSurface(flag).fill(new PixelRect(0, 0, 1, 2), Color.RED);
        new RasterSurface(flag).fill(new PixelRect(1, 0, 1, 1), Color.BLUE);
        surface.fill(new PixelRect(0, 0, 120, 120), Color.GRAY);
        surface.draw(flag, flag.bounds(), new PixelRect(10, 10, 40, 40), true);
        surface.drawRotated(flag, 90, 30, 20, Math.PI / 2);
        surface.fillPolygon(new double[] {10, 50, 50, 10}, new double[] {70, 70, 110, 110}, Color.GREEN);
        surface.setOpacity(0.5);
        surface.draw(flag, new PixelRect(70, 70, 40, 40));
        surface.setOpacity(1);
        var light = new LightMap();
        light.reset(120, 120, 1, 0x4060A0);
        light.add(30, 40, 100, 100);
        surface.multiply(light);
    }

    private static int greenAt(WindowDriver player, double tilesToTheEast) {
        Position self = player.view().self().position();
        Position place = Position.ofTiles(self.tileX() + tilesToTheEast, self.tileY() - 0.5);
        return player.picture().at(player.viewport().x(place), player.viewport().y(place)) >> 8 & 0xFF;
    }
}
