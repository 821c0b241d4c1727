package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Colours;
import dev.ninegrid.map.model.Cutout;
import dev.ninegrid.map.model.Limits;
import dev.ninegrid.map.model.Picture;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Decodes each picture when it is first drawn, and cuts and tints its tiles. */
final class TileImages {
    private record Tinted(Cutout cutout, int tint) {}

    private final Map<Picture, Optional<BufferedImage>> decoded = new HashMap<>();
    private final ImageCache<Tinted> tiles = new ImageCache<>(Limits.IMAGE_PIXELS);
    private final BufferedImage placeholder = PictureDecoder.placeholder();

    /** To be stretched over the tile, whatever its own size. */
    BufferedImage get(Cutout cutout, int tint) {
        return tiles.get(new Tinted(cutout, tint), this::cut);
    }

    private BufferedImage cut(Tinted wanted) {
        Cutout cutout = wanted.cutout();
        Picture picture = cutout.picture();
        BufferedImage sheet =
                decoded.computeIfAbsent(picture, PictureDecoder::decode).orElse(null);
        if (sheet == null) {
            return placeholder;
        }
        Rectangle part = new Rectangle(cutout.x(), cutout.y(), cutout.width(), cutout.height())
                .intersection(new Rectangle(sheet.getWidth(), sheet.getHeight()));
        if (part.isEmpty()) {
            return placeholder;
        }
        BufferedImage tile = PictureDecoder.toArgb(sheet, part);
        int[] pixels = PictureDecoder.pixelsOf(tile);
        int colourKey = picture.file() == null ? Picture.NO_COLOUR : picture.colour();
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = pixels[i] == colourKey ? 0 : Colours.multiply(pixels[i], wanted.tint());
        }
        return tile;
    }
}
