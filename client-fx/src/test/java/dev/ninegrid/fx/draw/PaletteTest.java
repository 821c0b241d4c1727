package dev.ninegrid.fx.draw;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import javafx.geometry.Point3D;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PaletteTest {
    /** The network's graphs stack all of these, and every other overlay uses some of them. */
    private static final List<Color> TOGETHER = List.of(
            Palette.MUTED,
            Palette.TEXT,
            Palette.GOLD,
            Palette.SKY,
            Palette.GREEN,
            Palette.ORANGE,
            Palette.RED,
            Palette.VIOLET);

    /** In CIELAB, where a difference of about 2 can just be noticed. */
    private static final double LEAST_DIFFERENCE = 20;

    /** What WCAG 2 asks of graphics. */
    private static final double LEAST_CONTRAST = 3;

    /** The matrices for linear RGB at full severity, from doi:10.1109/TVCG.2009.113. */
    @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to the matrix.
    enum Vision {
        NORMAL(1, 0, 0, 0, 1, 0, 0, 0, 1),
        PROTANOPIA(0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998),
        DEUTERANOPIA(0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881),
        TRITANOPIA(1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900);

        private final double[] matrix;

        Vision(double... matrix) {
            this.matrix = matrix;
        }

        /** In linear RGB. */
        Point3D see(Color color) {
            var light = new Point3D(linear(color.getRed()), linear(color.getGreen()), linear(color.getBlue()));
            return new Point3D(channel(light, 0), channel(light, 3), channel(light, 6));
        }

        private double channel(Point3D light, int row) {
            return Math.max(0, Math.min(1, light.dotProduct(matrix[row], matrix[row + 1], matrix[row + 2])));
        }

        double difference(Color one, Color other) {
            return lab(see(one)).distance(lab(see(other)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void coloursThatAppearTogetherCanBeToldApart(Vision vision) {
        for (int index = 0; index < TOGETHER.size(); index++) {
            Color one = TOGETHER.get(index);
            for (Color other : TOGETHER.subList(0, index)) {
                double difference = vision.difference(one, other);
                assertTrue(difference >= LEAST_DIFFERENCE, one + " and " + other + " differ by " + difference);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void coloursStandOutFromThePanels(Vision vision) {
        for (Color color : TOGETHER) {
            double contrast = (luminance(vision.see(color)) + 0.05) / (luminance(vision.see(Palette.NIGHT)) + 0.05);
            assertTrue(contrast >= LEAST_CONTRAST, color + " has a contrast of " + contrast);
        }
    }

    @Test
    void simulationConfusesRedWithGreenAndKeepsWhite() {
        Color red = Color.web("#d06060");
        Color green = Color.web("#70985c");
        assertTrue(Vision.NORMAL.difference(red, green) > 60);
        assertTrue(Vision.DEUTERANOPIA.difference(red, green) < 10);
        assertEquals(0, lab(Vision.TRITANOPIA.see(Color.WHITE)).distance(100, 0, 0), 0.1);
    }

    private static double linear(double srgb) {
        return srgb <= 0.04045 ? srgb / 12.92 : Math.pow((srgb + 0.055) / 1.055, 2.4);
    }

    private static double luminance(Point3D light) {
        return light.dotProduct(0.2126, 0.7152, 0.0722);
    }

    private static Point3D lab(Point3D light) {
        double x = compressed(light.dotProduct(0.4124, 0.3576, 0.1805) / 0.9505);
        double y = compressed(luminance(light));
        double z = compressed(light.dotProduct(0.0193, 0.1192, 0.9505) / 1.089);
        return new Point3D(116 * y - 16, 500 * (x - y), 200 * (y - z));
    }

    private static double compressed(double share) {
        return share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 16 / 116.0;
    }
}
