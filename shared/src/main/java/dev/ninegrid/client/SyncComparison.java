package dev.ninegrid.client;

import dev.ninegrid.Internal;
import java.time.Duration;
import java.util.OptionalDouble;

/** Measurements of both sync modes on the same scene and connection, over the last five seconds. */
@Internal
public record SyncComparison(ModeResult frames, ModeResult state) {
    /**
     * The measurements of one sync mode.
     *
     * @param bytesPerSecond received, without TCP, UDP and IP headers
     * @param errorTiles the mean distance from where another moving unit was drawn to where the server had it at that
     *     moment; empty if none moved
     * @param delay how far the drawing ran behind the server
     */
    public record ModeResult(View view, double bytesPerSecond, OptionalDouble errorTiles, Duration delay) {}
}
