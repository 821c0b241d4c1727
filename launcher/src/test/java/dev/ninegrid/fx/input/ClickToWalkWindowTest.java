package dev.ninegrid.fx.input;

import static dev.ninegrid.fx.testing.ColouredTileMap.RED;
import static dev.ninegrid.fx.testing.ColouredTileMap.ROSES;
import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.world.Position;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClickToWalkWindowTest extends WindowFixture {
    @Test
    void clickWalksRoundAWallAndArrives() throws IOException {
        WindowDriver ada = harness.play(
                ColouredTileMap.plain(40).tile("Collision", 21, 20, ROSES).writeIn(folder), "Ada");

        ada.clickGround(Position.ofTiles(23.5, 20.5));

        ada.awaitArrivalAt(Position.ofTiles(23.5, 20.5));
        ada.awaitText("#status", "23, 20");
        assertEquals(0, onFx(ada::picture).count(RED), "a collision layer is not drawn");
    }

    @ParameterizedTest
    @CsvSource({
        "orientation='isometric', 3.5, 5.5",
        "orientation='staggered' staggeraxis='y' staggerindex='odd', 4.0, 3.0",
        "orientation='hexagonal' hexsidelength='16' staggeraxis='y' staggerindex='odd', 4.0, 4.907"
    })
    void clickOnATileWalksToItsCell(String grid, double x, double y) throws IOException {
        WindowDriver ada = harness.play(
                new ColouredTileMap(8)
                        .grid(grid)
                        .tile("Ground", 3, 5, ROSES)
                        .spawn(1, 1)
                        .writeIn(folder),
                "Ada");
        ada.awaitStillCamera();

        ada.clickDot(onFx(ada::picture).middleOf(RED));

        ada.awaitArrivalAt(Position.ofTiles(x, y));
    }

    @Test
    void dragLooksAroundWithoutWalkingAndSpaceLooksBack() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(60).writeIn(folder), "Ada");
        ada.awaitStillCamera();
        Viewport following = onFx(ada::viewport);

        ada.dragMapBy(120, 0);
        ada.awaitStillCamera();
        assertEquals(following.left() - 120.0, (double) onFx(ada::viewport).left(), 2);
        assertEquals(0, onFx(ada::view).lastInput());

        ada.write(" ");
        await("the camera to return", () -> ada.viewport().equals(following));
    }

    @Test
    void clickOnTheMinimapWalksThere() throws IOException {
        WindowDriver ada = harness.play(new ColouredTileMap(40).spawn(22, 18).writeIn(folder), "Ada");

        ada.click("#minimap");

        await("arrival in the middle", () -> ada.view().self().position().distanceTo(Position.ofTiles(20, 20)) < 400);
    }
}
