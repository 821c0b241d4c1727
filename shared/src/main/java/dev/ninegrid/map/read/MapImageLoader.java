package dev.ninegrid.map.read;

import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapImage;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Finds a map's images and reads their sizes, but none of their pixels. */
final class MapImageLoader {
    private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif", "bmp");

    private record ImageKey(String key, int colourKey) {}

    private final MapFileLoader files;
    private final Map<ImageKey, MapImage> known = new HashMap<>();
    private final LimitCounter pixels =
            new LimitCounter(MapLimits.IMAGE_PIXELS, "pixels of images", "Use fewer or smaller images.");

    MapImageLoader(MapFileLoader files) {
        this.files = files;
    }

    /** An image that cannot be used causes only a warning, since the map is still playable. */
    MapImage of(TmxElement image) {
        int colourKey = image.has("trans") ? image.colour("trans", 0) | 0xFF00_0000 : MapImage.NO_COLOUR;
        TmxElement data = image.child("data");
        if (!image.has("source") && data != null) {
            return measure(image, "embedded here", TileDataDecoder.base64(data), colourKey);
        }
        return known.computeIfAbsent(new ImageKey(files.keyOf(image, "source"), colourKey), use -> load(image, use));
    }

    private MapImage load(TmxElement image, ImageKey use) {
        String name = MapText.quote(image.string("source"));
        try {
            byte[] file = files.fetch(use.key());
            MapImage picture = measure(image, name, file, use.colourKey());
            if (!picture.isMissing()) {
                files.keep(use.key(), file);
            }
            return picture;
        } catch (IOException e) {
            return missing(image, name + " " + MapFileLoader.reason(e) + ". " + MapFileLoader.remedy(use.key()));
        }
    }

    private MapImage measure(TmxElement image, String name, byte[] file, int colourKey) {
        int width;
        int height;
        ImageReader reader = null;
        try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            reader = readers.hasNext() ? readers.next() : null;
            String format = reader == null ? "" : reader.getFormatName().toLowerCase(Locale.ROOT);
            if (reader == null || !FORMATS.contains(format)) {
                return missing(image, name + " is not a PNG, JPEG, GIF or BMP file. Export it as PNG.");
            }
            reader.setInput(in, true, true);
            width = reader.getWidth(0);
            height = reader.getHeight(0);
            if (width < 1 || height < 1 || (format.equals("png") && !hasPngEnd(file))) {
                return damaged(image, name);
            }
        } catch (IOException | RuntimeException e) { // The JDK's readers throw various exceptions for damaged headers.
            return damaged(image, name);
        } finally {
            if (reader != null) {
                reader.dispose();
            }
        }
        if (Math.max(width, height) > MapLimits.IMAGE_SIDE) {
            throw image.error("the image " + name + " is " + width + "x" + height + " pixels, and the limit is "
                    + MapText.count(MapLimits.IMAGE_SIDE) + " a side. Split it.");
        }
        pixels.add((long) width * height, image.place());
        return MapImage.encoded(name, file, width, height, colourKey);
    }

    private static boolean hasPngEnd(byte[] file) {
        for (int i = file.length - 8; i > 0; i--) {
            if (file[i] == 'I' && file[i + 1] == 'E' && file[i + 2] == 'N' && file[i + 3] == 'D') {
                return true;
            }
        }
        return false;
    }

    private MapImage damaged(TmxElement image, String name) {
        return missing(image, name + " is damaged or cut short. Export it again.");
    }

    private MapImage missing(TmxElement image, String problem) {
        files.warn(image.place(), "the image " + problem);
        return MapImage.missing(
                image.integer("width", 0, MapLimits.IMAGE_SIDE, 0),
                image.integer("height", 0, MapLimits.IMAGE_SIDE, 0));
    }
}
