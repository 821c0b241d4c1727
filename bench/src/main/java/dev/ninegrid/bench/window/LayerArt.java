package dev.ninegrid.bench.window;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.StringJoiner;
import javax.imageio.ImageIO;

/** Writes the sprites that the crowd wears: the built-in characters as bodies, and coloured patches as equipment. */
final class LayerArt {
    private static final int WIDTH = 16;
    private static final int HEIGHT = 24;
    private static final int FRAMES = 4;
    private static final Map<String, Rectangle> PATCHES = Map.of(
            "armor",
            new Rectangle(4, 12, 8, 6),
            "hat",
            new Rectangle(3, 1, 10, 4),
            "sword",
            new Rectangle(14, 7, 2, 11));

    private static final String SPRITE = """
            "%1$s": {"image": "art/%1$s.png", "width": 16, "height": 24, "shadow": 12, "animations": {
              "stand": {"row": 0, "frames": 1, "directions": 4}, "walk": {"row": 0, "fps": 8, "directions": 4}}}""";

    private LayerArt() {}

    /** Returns the entries for {@code sprites} in {@code game.json}. */
    static String write(Path characters, Path game) throws IOException {
        BufferedImage bodies = ImageIO.read(characters.toFile());
        Path art = Files.createDirectories(game.resolve("art"));
        var entries = new StringJoiner(",");
        for (String layer : CrowdRules.LAYERS) {
            for (int choice = 0; choice < CrowdRules.CHOICES; choice++) {
                BufferedImage sheet = PATCHES.containsKey(layer)
                        ? patches(
                                PATCHES.get(layer), Color.getHSBColor((float) choice / CrowdRules.CHOICES, 0.6f, 0.8f))
                        : bodies.getSubimage(choice * FRAMES * WIDTH, 0, FRAMES * WIDTH, FRAMES * HEIGHT);
                ImageIO.write(sheet, "png", art.resolve(layer + choice + ".png").toFile());
                entries.add(SPRITE.formatted(layer + choice));
            }
        }
        return entries.toString();
    }

    private static BufferedImage patches(Rectangle patch, Color color) {
        var sheet = new BufferedImage(FRAMES * WIDTH, FRAMES * HEIGHT, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = sheet.createGraphics();
        graphics.setColor(color);
        for (int frame = 0; frame < FRAMES * FRAMES; frame++) {
            graphics.fillRect(
                    frame % FRAMES * WIDTH + patch.x, frame / FRAMES * HEIGHT + patch.y, patch.width, patch.height);
        }
        graphics.dispose();
        return sheet;
    }
}
