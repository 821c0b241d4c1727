package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.RasterSurface;
import dev.ninegrid.fx.sprite.CharacterSheet.ScreenDirection;
import dev.ninegrid.game.GameData;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;

/** Flattens layered sprites into one clip for each combination, and keeps those that were used last. */
final class LayerCompositor {
    /** What an entry costs besides its pixels, so that the number of entries is bounded too. */
    private static final int ENTRY_PIXELS = 128;

    private final ClipSource source;
    private final long maxPixels;
    private final Map<Combination, Optional<AnimationClip>> cache = new LinkedHashMap<>(16, 0.75f, true);
    private long pixels;

    interface ClipSource {
        Optional<AnimationClip> clip(String sprite, String animation, Point2D facing);
    }

    /** Sprites with two directions only ask whether they face left. */
    private record Combination(List<String> sprites, String animation, ScreenDirection direction, boolean leftward) {}

    LayerCompositor(ClipSource source, long maxPixels) {
        this.source = source;
        this.maxPixels = maxPixels;
    }

    /** Empty if no layer has the animation. */
    Optional<AnimationClip> clip(List<String> sprites, String animation, Point2D facing) {
        var key = new Combination(
                sprites, animation, ScreenDirection.along(facing.getX(), facing.getY()), facing.getX() < 0);
        Optional<AnimationClip> cached = cache.get(key);
        if (cached != null) {
            return cached;
        }
        Optional<AnimationClip> made = composite(sprites, animation, facing);
        pixels += pixelsOf(made);
        for (Iterator<Optional<AnimationClip>> oldest = cache.values().iterator();
                pixels > maxPixels && oldest.hasNext(); ) {
            pixels -= pixelsOf(oldest.next());
            oldest.remove();
        }
        cache.put(key, made);
        return made;
    }

    /** The lowest layer with the most frames sets the pace. A layer that lacks the animation keeps standing. */
    private Optional<AnimationClip> composite(List<String> sprites, String animation, Point2D facing) {
        var layers = new ArrayList<AnimationClip>();
        AnimationClip lead = null;
        for (String sprite : sprites) {
            AnimationClip own = source.clip(sprite, animation, facing).orElse(null);
            if (own == null) {
                source.clip(sprite, GameData.SpriteSheet.STAND, facing)
                        .map(stand -> new AnimationClip(stand.frames().subList(0, 1), 1, stand.mirrored()))
                        .ifPresent(layers::add);
            } else {
                layers.add(own);
                lead = lead == null || own.frames().size() > lead.frames().size() ? own : lead;
            }
        }
        return Optional.ofNullable(lead)
                .map(pace -> flatten(layers, pace.frames().size(), pace.perSecond()));
    }

    private static AnimationClip flatten(List<AnimationClip> layers, int count, int perSecond) {
        int width = layers.stream().mapToInt(AnimationClip::width).max().orElseThrow();
        int height = layers.stream().mapToInt(AnimationClip::height).max().orElseThrow();
        var frames = new ArrayList<Bitmap>();
        for (int index = 0; index < count; index++) {
            var frame = new Bitmap(width, height);
            var surface = new RasterSurface(frame);
            for (AnimationClip layer : layers) {
                Bitmap part = layer.frames().get(index * layer.frames().size() / count);
                PlacedFrame.standingAt(part, layer.mirrored(), Math.rint(width / 2.0), height, 1)
                        .draw(surface);
            }
            frames.add(frame);
        }
        return new AnimationClip(frames, perSecond, false);
    }

    private static long pixelsOf(Optional<AnimationClip> entry) {
        return ENTRY_PIXELS
                + entry.map(clip -> (long) clip.width()
                                * clip.height()
                                * clip.frames().size())
                        .orElse(0L);
    }
}
