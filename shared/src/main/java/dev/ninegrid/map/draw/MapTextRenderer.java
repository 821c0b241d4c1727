package dev.ninegrid.map.draw;

import java.awt.Graphics2D;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws text objects, and caches the most recently used layouts. It loads no font until there is text to draw. */
final class MapTextRenderer {
    private static final int KEPT_LAYOUTS = 1_024;

    private final Map<TextAppearance, WrappedText> blocks = new LinkedHashMap<>(16, 0.75f, true);
    private boolean loaded;
    private @Nullable FontSelector fonts;

    void draw(Graphics2D graphics, TextAppearance look, double x, double y) {
        if (!loaded) {
            loaded = true;
            fonts = FontSelector.load().orElse(null);
        }
        FontSelector available = fonts;
        if (available == null) {
            return;
        }
        blocks.computeIfAbsent(look, unused -> new WrappedText(look, available)).draw(graphics, x, y);
        if (blocks.size() > KEPT_LAYOUTS) {
            blocks.remove(blocks.keySet().iterator().next());
        }
    }
}
