package dev.ninegrid.map.draw;

import java.awt.image.BufferedImage;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Keeps the most recently used images, up to a number of pixels. */
final class ImageCache<K> {
    private final long maxPixels;
    private final Map<K, BufferedImage> images = new LinkedHashMap<>(16, 0.75f, true);
    private long pixels;

    ImageCache(long maxPixels) {
        this.maxPixels = maxPixels;
    }

    BufferedImage get(K key, Function<K, BufferedImage> make) {
        BufferedImage image = images.get(key);
        if (image == null) {
            image = make.apply(key);
            pixels += cost(image);
            for (Iterator<BufferedImage> oldest = images.values().iterator();
                    pixels > maxPixels && oldest.hasNext(); ) {
                pixels -= cost(oldest.next());
                oldest.remove();
            }
            images.put(key, image);
        }
        return image;
    }

    /** Adds 256 pixels for the memory overhead of an image's own objects. */
    private static long cost(BufferedImage image) {
        return (long) image.getWidth() * image.getHeight() + 256;
    }
}
