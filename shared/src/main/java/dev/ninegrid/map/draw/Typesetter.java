package dev.ninegrid.map.draw;

import java.awt.Graphics2D;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws text, and keeps the layouts that it used last. It touches no font until there is text to draw. */
final class Typesetter {
    private static final int KEPT_LAYOUTS = 1_024;

    private final Map<TextLook, TextBlock> blocks = new LinkedHashMap<>(16, 0.75f, true);
    private boolean loaded;
    private @Nullable Fonts fonts;

    void draw(Graphics2D graphics, TextLook look, double x, double y) {
        if (!loaded) {
            loaded = true;
            fonts = Fonts.load().orElse(null);
        }
        Fonts available = fonts;
        if (available == null) {
            return;
        }
        blocks.computeIfAbsent(look, unused -> new TextBlock(look, available)).draw(graphics, x, y);
        if (blocks.size() > KEPT_LAYOUTS) {
            blocks.remove(blocks.keySet().iterator().next());
        }
    }
}
