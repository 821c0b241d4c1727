package dev.ninegrid.fx.draw;

import java.awt.image.BufferedImage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * A picture as large as the map, of which only the squares in and around the viewport exist. They are painted on
 * another thread, at about the screen's resolution, so memory follows the window's size and not the map's.
 */
public final class ChunkLayer {
    /** A chunk's side in texels. */
    public static final int SIDE = 256;

    private static final int MAX_SPARE_IMAGES = 16;
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** Paints chunks, on the layer's executor. */
    public interface Source {
        /**
         * Returns a square of {@link #SIDE} texels, or null where there is nothing to see.
         *
         * @param resolution texels to a map pixel
         */
        @Nullable
        BufferedImage paint(int column, int row, double resolution, long timeMs);

        /** When that chunk next looks different. */
        default long nextChange(int column, int row, double resolution, long timeMs) {
            return Long.MAX_VALUE;
        }

        /** The map pixels that can have something to see. */
        default Area extent(Lens lens) {
            return lens.picture();
        }
    }

    private record Key(int column, int row) {}

    private record Chunk(@Nullable WritableImage image, Area content, boolean opaque, long staleAtMs) {}

    private static final class Painted {
        final Key key;
        final int[] argb;
        final Area content;
        final boolean opaque;
        final long staleAtMs;

        Painted(Key key, @Nullable BufferedImage picture, long staleAtMs) {
            this.key = key;
            this.argb = picture == null ? new int[0] : Pictures.argb(picture);
            // Most of an overhead chunk is clear, and need not be blended.
            this.content = Pictures.contentOf(argb, SIDE);
            this.opaque = argb.length > 0 && Arrays.stream(argb).allMatch(texel -> texel >>> 24 == 0xFF);
            this.staleAtMs = staleAtMs;
        }
    }

    /** The chunks of one resolution. */
    private final class Sheet {
        final double resolution;
        final Map<Key, Chunk> chunks = new HashMap<>();

        Sheet(double resolution) {
            this.resolution = resolution;
        }

        /** The columns and rows that cover some map pixels. */
        Area keysOver(Area pixels) {
            double perPixel = resolution / SIDE;
            return pixels.isEmpty()
                    ? Area.EMPTY
                    : Area.around(
                            pixels.x() * perPixel,
                            pixels.y() * perPixel,
                            pixels.right() * perPixel,
                            pixels.bottom() * perPixel);
        }

        Area keysInView(Lens lens) {
            return keysOver(lens.visible().within(source.extent(lens)));
        }

        boolean covers(Lens lens) {
            Area keys = keysInView(lens);
            return (long) keys.width() * keys.height() <= chunks.size()
                    && keysIn(keys).stream().allMatch(chunks::containsKey);
        }
    }

    private record Batch(Sheet sheet, CompletableFuture<List<Painted>> chunks) {}

    private final Source source;
    private final Executor painter;
    private final Deque<WritableImage> spare = new ArrayDeque<>();

    // After a change of resolution, the old sheet stays on screen until the new one covers the viewport.
    private Sheet shown = new Sheet(1);
    private Sheet wanted = shown;
    private @Nullable Batch batch;

    public ChunkLayer(Source source, Executor painter) {
        this.source = source;
        this.painter = painter;
    }

    /** The power of two nearest to a zoom. */
    public static double resolutionNear(double zoom) {
        return Math.scalb(1.0, Math.getExponent(zoom * Math.sqrt(2)));
    }

    /**
     * Takes in what has been painted, and orders what is missing or stale.
     *
     * @throws java.util.concurrent.CompletionException if the source has failed
     */
    public void update(Lens lens, double resolution, long timeMs) {
        if (wanted.resolution != resolution) {
            wanted = shown.resolution == resolution ? shown : new Sheet(resolution);
        }
        if (batch != null && batch.chunks().isDone()) {
            Batch done = batch;
            batch = null;
            done.chunks().join().forEach(painted -> store(done.sheet(), painted));
        }
        Area inView = wanted.keysInView(lens);
        Area nearby = inView.grown(1).within(wanted.keysOver(source.extent(lens)));
        keepOnly(wanted, nearby.grown(1));
        if (shown != wanted && (shown.chunks.isEmpty() || wanted.covers(lens))) {
            keepOnly(shown, Area.EMPTY);
            shown = wanted;
        }
        if (batch == null) {
            order(inView, nearby, timeMs);
        }
    }

    public boolean covers(Lens lens) {
        return shown.covers(lens);
    }

    /** Whether nothing shows through the part of the picture that is on screen. */
    public boolean isOpaque(Lens lens) {
        return covers(lens)
                && keysIn(shown.keysInView(lens)).stream()
                        .allMatch(key ->
                                Objects.requireNonNull(shown.chunks.get(key)).opaque());
    }

    public double shownResolution() {
        return shown.resolution;
    }

    public void draw(GraphicsContext graphics, Lens lens) {
        Area inView = shown.keysInView(lens);
        double resolution = shown.resolution;
        shown.chunks.forEach((key, chunk) -> {
            if (chunk.image() != null && inView.contains(key.column(), key.row())) {
                Area part = chunk.content();
                double texelX = (double) key.column() * SIDE;
                double texelY = (double) key.row() * SIDE;
                double x = lens.x((texelX + part.x()) / resolution);
                double y = lens.y((texelY + part.y()) / resolution);
                double width = lens.x((texelX + part.right()) / resolution) - x;
                double height = lens.y((texelY + part.bottom()) / resolution) - y;
                graphics.drawImage(chunk.image(), part.x(), part.y(), part.width(), part.height(), x, y, width, height);
            }
        });
    }

    private void order(Area inView, Area nearby, long timeMs) {
        Sheet sheet = wanted;
        var stale = new ArrayList<Key>();
        var missing = new ArrayList<Key>();
        for (Key key : keysIn(inView)) {
            Chunk chunk = sheet.chunks.get(key);
            if (chunk == null) {
                missing.add(key);
            } else if (chunk.staleAtMs() <= timeMs) {
                stale.add(key);
            }
        }
        if (missing.isEmpty()) {
            keysIn(nearby).stream()
                    .filter(key -> !sheet.chunks.containsKey(key))
                    .forEach(missing::add);
        }
        if (!stale.isEmpty() || !missing.isEmpty()) {
            batch = new Batch(
                    sheet,
                    CompletableFuture.supplyAsync(() -> paint(stale, missing, sheet.resolution, timeMs), painter));
        }
    }

    /** Stale chunks all come in one batch, so that an animation keeps in step across their borders. */
    private List<Painted> paint(List<Key> stale, List<Key> missing, double resolution, long timeMs) {
        var painted = new ArrayList<Painted>();
        stale.forEach(key -> painted.add(paint(key, resolution, timeMs)));
        long start = System.nanoTime();
        for (Key key : missing) {
            painted.add(paint(key, resolution, timeMs));
            if (System.nanoTime() - start > BATCH_NANOS) {
                break;
            }
        }
        return painted;
    }

    private Painted paint(Key key, double resolution, long timeMs) {
        return new Painted(
                key,
                source.paint(key.column(), key.row(), resolution, timeMs),
                source.nextChange(key.column(), key.row(), resolution, timeMs));
    }

    private void store(Sheet sheet, Painted painted) {
        recycle(sheet.chunks.remove(painted.key));
        WritableImage image = null;
        if (!painted.content.isEmpty()) {
            image = spare.isEmpty() ? new WritableImage(SIDE, SIDE) : spare.pop();
            image.getPixelWriter().setPixels(0, 0, SIDE, SIDE, PixelFormat.getIntArgbInstance(), painted.argb, 0, SIDE);
        }
        sheet.chunks.put(painted.key, new Chunk(image, painted.content, painted.opaque, painted.staleAtMs));
    }

    private void keepOnly(Sheet sheet, Area keys) {
        sheet.chunks.entrySet().removeIf(entry -> {
            boolean outside =
                    !keys.contains(entry.getKey().column(), entry.getKey().row());
            if (outside) {
                recycle(entry.getValue());
            }
            return outside;
        });
    }

    /** An image's texture is freed only when the image is collected, so images are used again. */
    private void recycle(@Nullable Chunk chunk) {
        if (chunk != null && chunk.image() != null && spare.size() < MAX_SPARE_IMAGES) {
            spare.push(chunk.image());
        }
    }

    private static List<Key> keysIn(Area keys) {
        var all = new ArrayList<Key>();
        for (int row = keys.y(); row < keys.bottom(); row++) {
            for (int column = keys.x(); column < keys.right(); column++) {
                all.add(new Key(column, row));
            }
        }
        return all;
    }
}
