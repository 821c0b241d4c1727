package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.ArgbColours;
import dev.ninegrid.map.model.ImageRegion;
import dev.ninegrid.map.model.MapImage;
import dev.ninegrid.map.model.MapLimits;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Decodes each image when it is first drawn, and caches the tiles that are cut from it and tinted. */
final class TileImageCache {
    private record Tinted(ImageRegion region, int tint) {}

    private final Map<MapImage, Optional<BufferedImage>> decoded = new HashMap<>();
    private final ImageCache<Tinted> tiles = new ImageCache<>(MapLimits.IMAGE_PIXELS);
    private final BufferedImage placeholder = MapImageDecoder.placeholder();

    /** The caller must scale the result to the tile's size, since a placeholder has a different size. */
    BufferedImage get(ImageRegion region, int tint) {
        return tiles.get(new Tinted(region, tint), this::cut);
    }

    private BufferedImage cut(Tinted wanted) {
        ImageRegion region = wanted.region();
        MapImage picture = region.picture();
        BufferedImage sheet =
                decoded.computeIfAbsent(picture, MapImageDecoder::decode).orElse(null);
        if (sheet == null) {
            return placeholder;
        }
        Rectangle part = new Rectangle(region.x(), region.y(), region.width(), region.height())
                .intersection(new Rectangle(sheet.getWidth(), sheet.getHeight()));
        if (part.isEmpty()) {
            return placeholder;
        }
        BufferedImage tile = MapImageDecoder.toArgb(sheet, part);
        int[] pixels = MapImageDecoder.pixelsOf(tile);
        int colourKey = picture.file() == null ? MapImage.NO_COLOUR : picture.colour();
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = pixels[i] == colourKey ? 0 : ArgbColours.multiply(pixels[i], wanted.tint());
        }
        return tile;
    }
}
