package dev.ninegrid.simulation.world;

import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import java.util.function.Consumer;

/**
 * How a {@link SimulatedWorld} runs.
 *
 * @param seed of the zones' random numbers, unless {@code game.json} has its own
 * @param slowAsync whether {@code zone.async} work runs on another thread and takes some frames, as on a server.
 *     Otherwise it ends before the next frame
 * @param transcripts whether each player keeps the messages, effects and sounds that they are sent
 * @param digests whether the digest covers the zones' state once a second, and not only at the end
 * @param coverage is told of each call of a handler
 */
public record WorldOptions(
        long seed,
        boolean slowAsync,
        boolean transcripts,
        boolean digests,
        RecordingConfig recordings,
        Consumer<HandlerId> coverage) {
    /** For a unit test, which looks at what its players are shown. */
    public static WorldOptions forTest(long seed, boolean slowAsync) {
        return new WorldOptions(seed, slowAsync, true, false, RecordingConfig.NONE, handler -> {});
    }
}
