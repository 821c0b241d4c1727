package dev.ninegrid.map.model;

import java.util.Arrays;
import java.util.List;

/** The frames that a tile shows over time. As in Tiled, a frame with no duration ends the animation and stays. */
public final class TileAnimation {
    public record AnimationFrame(ImageRegion region, int durationMs) {}

    private final List<AnimationFrame> frames;
    private final long[] endsMs;
    private final boolean loops;

    public TileAnimation(List<AnimationFrame> all) {
        int timed =
                (int) all.stream().takeWhile(frame -> frame.durationMs() > 0).count();
        loops = timed == all.size();
        frames = List.copyOf(loops ? all : all.subList(0, timed + 1));
        endsMs = new long[frames.size()];
        long end = 0;
        for (int i = 0; i < endsMs.length; i++) {
            end += frames.get(i).durationMs();
            endsMs[i] = i < timed ? end : Long.MAX_VALUE;
        }
    }

    public static TileAnimation still(ImageRegion region) {
        return new TileAnimation(List.of(new AnimationFrame(region, 0)));
    }

    public List<AnimationFrame> frames() {
        return frames;
    }

    public boolean isAnimated() {
        return frames.size() > 1;
    }

    public ImageRegion at(long timeMs) {
        return frames.get(frameAt(phase(timeMs))).region();
    }

    public long nextChange(long timeMs) {
        long phase = phase(timeMs);
        long end = endsMs[frameAt(phase)];
        return !isAnimated() || end == Long.MAX_VALUE ? Long.MAX_VALUE : timeMs - phase + end;
    }

    private long phase(long timeMs) {
        return loops ? Math.floorMod(timeMs, endsMs[endsMs.length - 1]) : timeMs;
    }

    private int frameAt(long phase) {
        int found = Arrays.binarySearch(endsMs, phase);
        return Math.min(endsMs.length - 1, found >= 0 ? found + 1 : -found - 1);
    }
}
