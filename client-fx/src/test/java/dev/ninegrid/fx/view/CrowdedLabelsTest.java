package dev.ninegrid.fx.view;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.view.FloatingTexts.PlacedText;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

class CrowdedLabelsTest {
    private static final long FRAME_NANOS = 40_000_000;

    @Test
    void nameIsNotShownOnAnotherBodyUnlessItsUnitIsInFocus() {
        var layout = new NameplateLayout();
        layout.reserve(1, new PixelRect(40, 40, 20, 40));
        var overThatBody = new PixelRect(20, 50, 60, 17);

        assertFalse(layout.place(2, overThatBody, false));
        assertTrue(layout.place(2, overThatBody, true));
        assertFalse(layout.place(3, overThatBody, true), "two names never overlap");
        assertTrue(layout.place(1, new PixelRect(20, 25, 60, 17), false));

        layout.block(new PixelRect(200, 40, 20, 40));
        assertFalse(layout.place(4, new PixelRect(180, 50, 60, 17), true), "the player's own body stays clear");
    }

    @Test
    void numbersOnAPackNeverOverlapAndTheNewestIsAlwaysShown() {
        var texts = new FloatingTexts();
        for (int frame = 0; frame < 50; frame++) {
            for (int id = 1; id <= 4; id++) {
                var slime = new Unit(id, "Slime", 0, new Position(0, 0), 0, null, new Cell(0, 0));
                texts.add(slime, frame + "/" + id, 30, Color.RED, frame * FRAME_NANOS);
            }

            List<PlacedText> shown = texts.layOut(frame * FRAME_NANOS, 1.5, unit -> new Point2D(20 * unit.id(), 300));

            assertEquals(frame + "/4", shown.get(0).text());
            assertTrue(shown.size() >= 4);
            for (PlacedText text : shown) {
                assertEquals(
                        1,
                        shown.stream()
                                .filter(other -> other.area().overlaps(text.area()))
                                .count());
                assertTrue(text.area().bottom() > 150, "near its unit");
            }
        }
        assertEquals(List.of(), texts.layOut(100 * FRAME_NANOS, 1, unit -> Point2D.ZERO));
    }
}
