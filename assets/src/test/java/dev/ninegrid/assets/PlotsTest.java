package dev.ninegrid.assets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.testkit.TestPlayer;
import java.util.ArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PlotsTest extends GemHuntFixture {
    private Unit sign(int index) {
        return all(world.zone("town"), "plot").get(index);
    }

    /** A tile of the first plot, counted from its middle. */
    private Point tile(int east, int south) {
        return sign(0).position().plus(east, south - 3);
    }

    private void buyFirstPlot() {
        ada.player().set(Score.GOLD, 1_000);
        visit(ada, "use", sign(0), "claim", "shop");
        ada.buy("fence", 6);
    }

    @Test
    void restartKeepsBankPlotAndBuildings() {
        buyFirstPlot();
        ada.use("fence", tile(0, 0));
        visit(ada, "use", first("town", "bank"));
        ada.deposit("fence", 5);

        world.restart();

        assertFalse(world.zone("town").isOpen(tile(0, 0)));
        TestPlayer bo = world.join("Bo");
        visit(bo, "use", first("town", "bank"));
        assertThrows(Refusal.class, () -> bo.withdraw("fence", 1));
        TestPlayer back = world.join("Ada");
        visit(back, "use", first("town", "bank"));
        back.withdraw("fence", 5);
        visit(back, "dismantle", first("town", "fence"));
        assertEquals(10, back.player().count("fence"));
    }

    @Test
    void nobodyElseCanBuyBuildOnOrClearAPlotAndNobodyOwnsTwo() {
        TestPlayer bo = world.join("Bo");
        bo.player().set(Score.GOLD, 100);
        bo.player().give("wall", 1);
        visit(bo, "use", sign(0));
        buyFirstPlot();
        ada.use("fence", tile(0, 2));

        assertRefused("just bought", () -> bo.choose("claim"));
        assertRefused("not on your plot", () -> bo.use("wall", tile(1, 2)));
        assertRefused("not on your plot", () -> bo.act("dismantle", first("town", "fence")));
        assertRefused("not on your plot", () -> ada.use("fence", tile(1, 3)));
        assertRefused("already have", () -> visit(ada, "use", sign(1), "claim"));

        assertRefused("Take back", () -> visit(ada, "use", sign(0), "release"));
        ada.act("dismantle", first("town", "fence"));
        visit(ada, "use", sign(0), "release");
        visit(bo, "use", sign(0), "claim");
        bo.use("wall", tile(1, 2));
        assertEquals(0, bo.player().get(Score.GOLD));
    }

    @Test
    void neitherBuildingNorTakingBackCanLeaveAClosedPocket() {
        buyFirstPlot();
        Stream.of(tile(-1, 0), tile(1, 0), tile(0, -1)).forEach(tile -> ada.use("fence", tile));

        assertRefused("close off", () -> ada.use("fence", tile(0, 1)));
        assertEquals(7, ada.player().count("fence"));

        ada.use("fence", tile(0, 0));
        ada.use("fence", tile(0, 1));
        Unit middle = world.zone("town").near(tile(0, 0), 0.1).get(0);
        assertRefused("close off", () -> ada.act("dismantle", middle));
    }

    @Test
    void everyPlotHasASignAndAFreeRingThatNoBuildingCanBlock() {
        Zone town = world.zone("town");
        assertEquals(town.areas("plot").size(), all(town, "plot").size());
        for (Area plot : town.areas("plot")) {
            assertEquals("plot", town.near(plot.center().plus(0, 3), 0.1).get(0).kind());
            var blocked = new ArrayList<Point>();
            for (int east = -3; east <= 3; east++) {
                for (int south = -3; south <= 3; south++) {
                    Point tile = plot.center().plus(east, south);
                    if (!town.isOpen(tile) || !ada.player().canReach(tile)) {
                        blocked.add(tile);
                    }
                    assertTrue(town.areas("plot").stream()
                            .allMatch(other -> other.id() == plot.id() || !other.contains(tile)));
                }
            }
            // A ring with one gap is still in one piece.
            assertTrue(blocked.size() <= 1 && blocked.stream().noneMatch(plot::contains), blocked.toString());
        }
    }
}
