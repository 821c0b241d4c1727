package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.testing.ColouredTileMap.BLINKING;
import static dev.ninegrid.fx.testing.ColouredTileMap.GRASS;
import static dev.ninegrid.fx.testing.ColouredTileMap.GREEN;
import static dev.ninegrid.fx.testing.ColouredTileMap.RED;
import static dev.ninegrid.fx.testing.ColouredTileMap.ROSES;
import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.Screenshot;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.fx.testing.WindowHarness;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.scene.canvas.Canvas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapDrawingWindowTest extends WindowFixture {
    @Test
    void hugeMapOnADenseScreenTakesOnlyWhatTheViewportNeeds() throws IOException {
        long wholePictureBytes = 4L * (403 * 32) * (403 * 32);
        long heapBefore = liveHeap();
        WindowDriver ada = harness.play(ColouredTileMap.plain(403).writeIn(folder), "Ada");

        ada.setScreenScale(2);

        await("grass all over", () -> ada.picture().share(GREEN) > 0.98);
        doOnFx(() -> {
            var canvas = (Canvas) ada.node("#map Canvas");
            assertEquals(2 * ada.map().getWidth(), canvas.getWidth());
            assertEquals(2 * ada.map().getHeight(), canvas.getHeight());
        });
        long taken = liveHeap() - heapBefore;
        // The software renderer keeps its textures on the heap too, and frees them when it likes.
        assertTrue(taken < wholePictureBytes / 2, taken + " bytes of heap");
    }

    /** The ground is drawn in chunks and a sorted layer tile by tile, so each could have seams of its own. */
    @ParameterizedTest
    @CsvSource({"1.25, Ground", "1.5, Fringe"})
    void fractionalScaleAndZoomLeaveNoSeams(double scale, String layer) throws IOException {
        Path map = new ColouredTileMap(80)
                .layer("Floor", (x, y) -> layer.equals("Fringe") ? ROSES : 0)
                .layer(layer, (x, y) -> GRASS)
                .spawn(40, 40)
                .writeIn(folder);
        WindowDriver ada = harness.play(map, "Ada");
        ada.setScreenScale(scale);

        for (String keys : List.of("-", "--")) {
            ada.write(keys);
            ada.awaitStillCamera();
            assertNotEquals(0, onFx(ada::viewport).zoom() % 1, "a fractional zoom");
            await("unbroken grass", () -> isAllGrassAroundThePlayer(ada));
        }
    }

    @Test
    void unitPassesBehindAndBeforeWhatStands() throws IOException {
        WindowDriver ada = harness.play(
                ColouredTileMap.plain(40).tile("Fringe", 22, 20, ROSES).writeIn(folder), "Ada");
        long wholeBush = onFx(ada::picture).count(RED);
        assertNotEquals(0, wholeBush);

        ada.say("/goto 22.5 21.2");
        ada.awaitArrivalAt(Position.ofTiles(22.5, 21.2));
        await("the unit to hide much of the bush", () -> ada.picture().count(RED) < wholeBush * 0.6);

        ada.say("/goto 22.5 20.8");
        ada.awaitArrivalAt(Position.ofTiles(22.5, 20.8));
        // Nothing of the unit's own colours is left there: only the bush, and the silhouette's two on top of it.
        await("the bush to hide the unit", () -> {
            Screenshot picture = ada.picture();
            PixelRect bush = ada.viewport().areaOf(22 * 32, 20 * 32, 23 * 32, 21 * 32);
            return IntStream.range(0, bush.width() * bush.height())
                            .map(i ->
                                    picture.at(bush.x() + i % bush.width(), bush.y() + Math.floorDiv(i, bush.width())))
                            .distinct()
                            .count()
                    <= 3;
        });
    }

    @Test
    void animatedTilesMove() throws IOException {
        WindowDriver ada = harness.play(
                ColouredTileMap.plain(40).tile("Water", 24, 20, BLINKING).writeIn(folder), "Ada");

        await("the second picture", () -> ada.picture().count(RED) > 0);
        await("the first picture", () -> ada.picture().count(RED) == 0);
    }

    @Test
    void minimizedWindowDrawsNothingStaysInSyncAndComesBackCurrent() throws Exception {
        try (var busy = new WindowHarness(folder, 10)) {
            WindowDriver ada = busy.play(ColouredTileMap.plain(60).writeIn(folder), "Ada");
            Viewport lastDrawn = onFx(() -> {
                ada.stage().setIconified(true);
                ada.client().walkTo(Position.ofTiles(38.5, 30.5));
                return ada.viewport();
            });

            ada.awaitArrivalAt(Position.ofTiles(38.5, 30.5));
            ada.awaitFrames(2);
            assertSame(lastDrawn, onFx(ada::viewport));

            var firstShown = new CompletableFuture<Viewport>();
            doOnFx(() -> {
                ada.stage().setIconified(false);
                ada.stage().getScene().addPostLayoutPulseListener(() -> firstShown.complete(ada.viewport()));
            });
            Viewport first = firstShown.get();
            assertEquals(first.width() / 2.0, first.x(onFx(ada::view).self().position()), 1);
            assertEquals(0, onFx(ada::client).stats().desyncs());
        }
    }

    private static boolean isAllGrassAroundThePlayer(WindowDriver player) {
        Viewport viewport = player.viewport();
        Screenshot picture = player.picture();
        double room = 80 * viewport.density();
        for (int y = 0; y < viewport.height(); y++) {
            for (int x = 0; x < viewport.width(); x++) {
                boolean onPlayer =
                        Math.abs(x - viewport.width() / 2) < room && Math.abs(y - viewport.height() / 2) < room;
                if (!onPlayer && picture.at(x, y) != GREEN) {
                    return false;
                }
            }
        }
        return true;
    }

    private static long liveHeap() {
        var memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
