package dev.ninegrid.fx.start;

import dev.ninegrid.fx.draw.Palette;
import java.util.List;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** The game's name in large pixels, beside nine cells. */
final class Logo extends Canvas {
    private static final int PIXEL = 5;
    private static final List<String> PICTURE = List.of(
            "oo.oo.oo",
            "oo.oo.oo...##..##.##.##..##.#####..####..#####..##.#####",
            "...........###.##.##.###.##.##....##.....##..##.##.##..##",
            "oo.**.oo...######.##.######.####..##.###.##..##.##.##..##",
            "oo.**.oo...##.###.##.##.###.##....##..##.#####..##.##..##",
            "...........##..##.##.##..##.##....##..##.##..##.##.##..##",
            "oo.oo.oo...##..##.##.##..##.#####..#####.##..##.##.#####",
            "oo.oo.oo");

    Logo() {
        super(PICTURE.stream().mapToInt(String::length).max().orElseThrow() * PIXEL, PICTURE.size() * PIXEL);
        setAccessibleText("Ninegrid");
        GraphicsContext graphics = getGraphicsContext2D();
        for (int row = 0; row < PICTURE.size(); row++) {
            for (int column = 0; column < PICTURE.get(row).length(); column++) {
                Color color = switch (PICTURE.get(row).charAt(column)) {
                    case 'o' -> Palette.SKY;
                    case '*' -> Palette.GOLD;
                    case '#' -> row < 4 ? Palette.TEXT : Palette.TEXT.interpolate(Palette.SKY, 0.35);
                    default -> Color.TRANSPARENT;
                };
                if (color.isOpaque()) {
                    graphics.setFill(color);
                    graphics.fillRect(column * PIXEL, row * PIXEL, PIXEL, PIXEL);
                }
            }
        }
    }
}
