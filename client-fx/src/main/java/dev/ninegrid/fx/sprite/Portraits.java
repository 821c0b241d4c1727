package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.RasterSurface;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import javafx.scene.image.Image;

/** Turns sprites' frames into pictures for panels. A picture is kept for as long as its frame. */
final class Portraits {
    private final Map<Bitmap, Map<Integer, Optional<Image>>> bySide = new WeakHashMap<>();

    /** Crops the frame, and fits it into a square. It is enlarged only by whole factors, which keeps pixel art even. */
    Optional<Image> of(Bitmap frame, int side) {
        return bySide.computeIfAbsent(frame, first -> new HashMap<>()).computeIfAbsent(side, first -> fit(frame, side));
    }

    private static Optional<Image> fit(Bitmap frame, int side) {
        PixelRect content = frame.content();
        if (content.isEmpty()) {
            return Optional.empty();
        }
        double room = (double) side / Math.max(content.width(), content.height());
        double scale = room < 1 ? room : Math.floor(room);
        var portrait =
                new Bitmap(Math.max(1, (int) (content.width() * scale)), Math.max(1, (int) (content.height() * scale)));
        new RasterSurface(portrait).draw(frame, content, portrait.bounds(), false);
        return Optional.of(portrait.toFx());
    }
}
