package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Palette;
import java.util.List;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;

/** The symbols of a {@link MapOverview}. They differ in shape, so that colour is never the only cue. Earlier ones are drawn on top. */
public enum MapDot {
    SELF(Palette.GOLD, "...#... ...#... ####### .#####. ..###.. .##.##. .#...#."),
    PARTY_MEMBER(Palette.SKY, ".###. ##### ##### ##### .###."),
    PLAYER(Palette.TEXT, ".###. #...# #...# #...# .###."),
    BOSS(Palette.RED, "...#... ..###.. ..###.. .#####. .#####. #######"),
    PORTAL(Palette.VIOLET, "...#... ..###.. .#####. ####### .#####. ..###.. ...#..."),
    UNIT(Palette.TEXT, "### ### ###");

    @SuppressWarnings("ImmutableEnumChecker") // A JavaFX colour is immutable.
    private final Color color;

    private final String pattern;

    MapDot(Color color, String pattern) {
        this.color = color;
        this.pattern = pattern;
    }

    /** The colour for kinds that have none of their own. */
    public Color color() {
        return color;
    }

    /** Paints the symbol with a dark outline, enlarged by a whole factor. Only the square's outline has corners. */
    public Image paint(Color fill, int scale) {
        List<String> rows = List.of(pattern.split(" "));
        var image = new WritableImage((rows.get(0).length() + 2) * scale, (rows.size() + 2) * scale);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int column = x / scale - 1;
                int row = y / scale - 1;
                if (isSet(rows, column, row)) {
                    image.getPixelWriter().setColor(x, y, fill);
                } else if (this == UNIT || touches(rows, column, row)) {
                    image.getPixelWriter().setColor(x, y, Palette.NIGHT);
                }
            }
        }
        return image;
    }

    private static boolean touches(List<String> rows, int column, int row) {
        return isSet(rows, column - 1, row)
                || isSet(rows, column + 1, row)
                || isSet(rows, column, row - 1)
                || isSet(rows, column, row + 1);
    }

    private static boolean isSet(List<String> rows, int column, int row) {
        return row >= 0 && row < rows.size() && rows.get(row).startsWith("#", column);
    }
}
