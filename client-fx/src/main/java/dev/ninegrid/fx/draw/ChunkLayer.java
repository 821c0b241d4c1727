package dev.ninegrid.fx.draw;

import java.awt.image.BufferedImage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A map-sized image that is split into square chunks, of which only those in and near the viewport exist. Chunks are
 * painted on a background thread at about the screen's resolution, so memory depends on the window's size and not on
 * the map's.
 */
public final class ChunkLayer {
    /** A chunk's side in texels. */
    public static final int SIDE = 256;

    private static final int MAX_SPARE_IMAGES = 16;
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** Paints chunks, on the layer's executor. */
    public interface ChunkSource {
        /**
         * Returns a square of {@link #SIDE} texels, or null if the chunk is empty.
         *
         * @param resolution texels per map pixel
         */
        @Nullable
        BufferedImage paint(int column, int row, double resolution, long timeMs);

        /** The time at which an animation next changes the chunk. */
        default long nextChange(int column, int row, double resolution, long timeMs) {
            return Long.MAX_VALUE;
        }

        /** The region, in map pixels, outside which all chunks are empty. */
        default PixelRect extent(Viewport viewport) {
            return viewport.mapBounds();
        }
    }

    private record ChunkKey(int column, int row) {}

    /** @param content most of an overhead chunk is transparent, and need not be drawn */
    private record Chunk(ChunkKey key, @Nullable Bitmap image, PixelRect content, boolean opaque, long staleAtMs) {
        static Chunk of(ChunkKey key, @Nullable BufferedImage picture, long staleAtMs) {
            Bitmap image = picture == null ? null : Bitmap.of(picture);
            PixelRect content = image == null ? PixelRect.EMPTY : image.content();
            return new Chunk(
                    key, content.isEmpty() ? null : image, content, image != null && image.isOpaque(), staleAtMs);
        }
    }

    /** The chunks of one resolution. */
    private final class ChunkSet {
        final double resolution;
        final Map<ChunkKey, Chunk> chunks = new HashMap<>();

        ChunkSet(double resolution) {
            this.resolution = resolution;
        }

        /** The columns and rows that cover some map pixels. */
        PixelRect keysOver(PixelRect pixels) {
            double perPixel = resolution / SIDE;
            return pixels.isEmpty()
                    ? PixelRect.EMPTY
                    : PixelRect.enclosing(
                            pixels.x() * perPixel,
                            pixels.y() * perPixel,
                            pixels.right() * perPixel,
                            pixels.bottom() * perPixel);
        }

        PixelRect keysInView(Viewport viewport) {
            return keysOver(viewport.visible().intersection(source.extent(viewport)));
        }

        boolean covers(Viewport viewport) {
            PixelRect keys = keysInView(viewport);
            return (long) keys.width() * keys.height() <= chunks.size()
                    && keysIn(keys).stream().allMatch(chunks::containsKey);
        }
    }

    private record PaintBatch(ChunkSet chunkSet, CompletableFuture<List<Chunk>> chunks) {}

    private final ChunkSource source;
    private final Executor painter;
    private final Deque<Bitmap> spare = new ArrayDeque<>();

    // After a change of resolution, the old chunks stay on screen until the new ones cover the viewport.
    private ChunkSet shown = new ChunkSet(1);
    private ChunkSet wanted = shown;
    private @Nullable PaintBatch batch;

    public ChunkLayer(ChunkSource source, Executor painter) {
        this.source = source;
        this.painter = painter;
    }

    /** The power of two nearest to a zoom. */
    public static double resolutionNear(double zoom) {
        return Math.scalb(1.0, Math.getExponent(zoom * Math.sqrt(2)));
    }

    /**
     * Stores the chunks that have been painted, and requests those that are missing or stale.
     *
     * @throws java.util.concurrent.CompletionException if the source has failed
     */
    public void update(Viewport viewport, double resolution, long timeMs) {
        if (wanted.resolution != resolution) {
            wanted = shown.resolution == resolution ? shown : new ChunkSet(resolution);
        }
        if (batch != null && batch.chunks().isDone()) {
            PaintBatch done = batch;
            batch = null;
            done.chunks().join().forEach(painted -> store(done.chunkSet(), painted));
        }
        PixelRect inView = wanted.keysInView(viewport);
        PixelRect nearby = inView.grown(1).intersection(wanted.keysOver(source.extent(viewport)));
        keepOnly(wanted, nearby.grown(1));
        if (shown != wanted && (shown.chunks.isEmpty() || wanted.covers(viewport))) {
            keepOnly(shown, PixelRect.EMPTY);
            shown = wanted;
        }
        if (batch == null) {
            requestChunks(inView, nearby, timeMs);
        }
    }

    public boolean covers(Viewport viewport) {
        return shown.covers(viewport);
    }

    /** Whether the layer is fully opaque within the viewport. */
    public boolean isOpaque(Viewport viewport) {
        return covers(viewport)
                && keysIn(shown.keysInView(viewport)).stream()
                        .allMatch(key ->
                                Objects.requireNonNull(shown.chunks.get(key)).opaque());
    }

    public double shownResolution() {
        return shown.resolution;
    }

    public void draw(Surface surface, Viewport viewport) {
        PixelRect inView = shown.keysInView(viewport);
        double resolution = shown.resolution;
        shown.chunks.forEach((key, chunk) -> {
            if (chunk.image() != null && inView.contains(key.column(), key.row())) {
                PixelRect part = chunk.content();
                double texelX = (double) key.column() * SIDE;
                double texelY = (double) key.row() * SIDE;
                surface.draw(
                        chunk.image(),
                        part,
                        viewport.areaOf(
                                (texelX + part.x()) / resolution, (texelY + part.y()) / resolution,
                                (texelX + part.right()) / resolution, (texelY + part.bottom()) / resolution),
                        false);
            }
        });
    }

    private void requestChunks(PixelRect inView, PixelRect nearby, long timeMs) {
        ChunkSet chunkSet = wanted;
        var stale = new ArrayList<ChunkKey>();
        var missing = new ArrayList<ChunkKey>();
        for (ChunkKey key : keysIn(inView)) {
            Chunk chunk = chunkSet.chunks.get(key);
            if (chunk == null) {
                missing.add(key);
            } else if (chunk.staleAtMs() <= timeMs) {
                stale.add(key);
            }
        }
        if (missing.isEmpty()) {
            keysIn(nearby).stream()
                    .filter(key -> !chunkSet.chunks.containsKey(key))
                    .forEach(missing::add);
        }
        if (!stale.isEmpty() || !missing.isEmpty()) {
            batch = new PaintBatch(
                    chunkSet,
                    CompletableFuture.supplyAsync(() -> paint(stale, missing, chunkSet.resolution, timeMs), painter));
        }
    }

    /** Paints all stale chunks in one batch, so that an animation stays in step across their borders. */
    private List<Chunk> paint(List<ChunkKey> stale, List<ChunkKey> missing, double resolution, long timeMs) {
        var painted = new ArrayList<Chunk>();
        stale.forEach(key -> painted.add(paint(key, resolution, timeMs)));
        long start = System.nanoTime();
        for (ChunkKey key : missing) {
            painted.add(paint(key, resolution, timeMs));
            if (System.nanoTime() - start > BATCH_NANOS) {
                break;
            }
        }
        return painted;
    }

    private Chunk paint(ChunkKey key, double resolution, long timeMs) {
        return Chunk.of(
                key,
                source.paint(key.column(), key.row(), resolution, timeMs),
                source.nextChange(key.column(), key.row(), resolution, timeMs));
    }

    private void store(ChunkSet chunkSet, Chunk painted) {
        recycle(chunkSet.chunks.put(painted.key(), painted));
        if (painted.image() != null && !spare.isEmpty()) {
            painted.image().reuseImageOf(spare.pop());
        }
    }

    private void keepOnly(ChunkSet chunkSet, PixelRect keys) {
        chunkSet.chunks.entrySet().removeIf(entry -> {
            boolean outside =
                    !keys.contains(entry.getKey().column(), entry.getKey().row());
            if (outside) {
                recycle(entry.getValue());
            }
            return outside;
        });
    }

    /** An image's texture is freed only when the image is garbage collected, so images are reused. */
    private void recycle(@Nullable Chunk chunk) {
        if (chunk != null && chunk.image() != null && spare.size() < MAX_SPARE_IMAGES) {
            spare.push(chunk.image());
        }
    }

    private static List<ChunkKey> keysIn(PixelRect keys) {
        var all = new ArrayList<ChunkKey>();
        for (int row = keys.y(); row < keys.bottom(); row++) {
            for (int column = keys.x(); column < keys.right(); column++) {
                all.add(new ChunkKey(column, row));
            }
        }
        return all;
    }
}
