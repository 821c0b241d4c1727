package dev.ninegrid.fx.draw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.Projection;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.model.Parallax;
import java.awt.geom.Point2D;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ViewportTest {
    private static final Point2D ORIGIN = new Point2D.Double(100, 50);

    private final Projection projection;

    ViewportTest() throws MapException {
        String map = "<map orientation='orthogonal' width='99' height='99' tilewidth='16' tileheight='16'/>";
        projection = Maps.open(MapBundle.of("m.tmx", Map.of("m.tmx", map.getBytes(UTF_8))))
                .projection();
    }

    private Viewport at(double x, double y, double zoom) {
        return Viewport.centredOn(projection, x, y, zoom, 801, 600, 1);
    }

    @Test
    void parallaxShiftsNothingAtItsOrigin() {
        assertEquals(at(100, 50, 3), at(100, 50, 3).withParallax(new Parallax(0.2, 7), ORIGIN));
    }

    @Test
    void layerScrollsByItsFactorOfTheCamerasWay() {
        assertEquals(at(150, 250, 3), at(300, 150, 3).withParallax(new Parallax(0.25, 2), ORIGIN));
    }

    @Test
    void layerWithFactorZeroDoesNotJitter() {
        for (double x = 0; x < 50; x += 0.37) {
            assertEquals(at(100, 50, 0.75), at(x, 2 * x, 0.75).withParallax(new Parallax(0, 0), ORIGIN));
        }
    }
}
