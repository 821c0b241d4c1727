package dev.ninegrid.testkit;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Zone;
import dev.ninegrid.diagnostics.RecordingRange;
import dev.ninegrid.game.GameException;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.rerun.RerunComparison;
import dev.ninegrid.server.rerun.RuleFault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Runs a zone's recording again under a project's rules. The zone starts with its recorded state, private values
 * included, and everything that came from outside happens again in the same frames.
 *
 * <pre>{@code
 * TestReplay replay = TestReplay.start(Path.of("."), Path.of("bug.ngrec"));
 * replay.advanceTo(1520);
 * assertEquals(3, replay.player("Ada").count("gem"));
 * }</pre>
 *
 * <p>The rules run on the calling thread with no time limit, so a debugger may stop in them. If a handler throws or an
 * invariant breaks, the call that ran it throws an {@link AssertionError}. A replay does not need to be closed.
 */
public final class TestReplay {
    private final Queue<RuleFault> faults = new ArrayDeque<>();
    private final RerunComparison run;

    private TestReplay(Path folder, Path file, Game... games) throws IOException {
        Recording recording = Recording.open(file);
        RerunComparison.requireCheckpoints(recording);
        LoadedGame game = load(folder, null, games);
        run = new RerunComparison(
                recording,
                RecordingRange.allOf(recording).checkpoint(),
                game.gameVersion(),
                () -> load(folder, game, games).gameVersion(),
                faults::add);
    }

    /**
     * Loads a game, and restores the zone as it was at the start of the recording.
     *
     * @param folder holds the game's {@code game.json}, maps and art
     * @param games as for {@link TestWorld#start}
     * @throws IllegalArgumentException if the game does not load, or the file is not a zone's recording of that game
     *     with its private state
     */
    public static TestReplay start(Path folder, Path recording, Game... games) {
        try {
            return new TestReplay(folder, recording, games);
        } catch (IOException unusable) {
            throw new IllegalArgumentException(unusable.getMessage(), unusable);
        }
    }

    private static LoadedGame load(Path folder, @Nullable LoadedGame previous, Game... games) {
        try {
            return TestWorld.loadingOf(folder, games).load(previous);
        } catch (GameException broken) {
            throw new IllegalArgumentException(broken.getMessage(), broken);
        }
    }

    /**
     * Runs up to the frame with that number, and the handlers of that frame's events.
     *
     * @throws IllegalArgumentException if that frame has passed, or the recording ends before it
     */
    public void advanceTo(long frame) {
        if (frame < run.frame()) {
            throw new IllegalArgumentException(
                    "The replay is at frame " + run.frame() + " already. Start another to see frame " + frame + ".");
        }
        while (run.frame() < frame) {
            if (!nextFrame()) {
                throw new IllegalArgumentException(
                        "The recording ends at frame " + run.frame() + ", before frame " + frame + ".");
            }
        }
    }

    /** Runs the rest of the recording. */
    public void advanceToEnd() {
        boolean hasMore = true;
        while (hasMore) {
            hasMore = nextFrame();
        }
    }

    private boolean nextFrame() {
        boolean ran;
        try {
            ran = run.nextFrame();
        } catch (IOException damaged) {
            throw new IllegalArgumentException(damaged.getMessage(), damaged);
        }
        RuleFault fault = faults.poll();
        if (fault != null) {
            throw new AssertionError("Frame " + fault.frame() + ": " + fault.message(), fault.cause());
        }
        return ran;
    }

    /**
     * Checks that every frame so far was as it was recorded, private state included.
     *
     * @throws AssertionError naming the first frame, unit and field that differ, both values, and the handler
     */
    public void assertSameAsRecorded() {
        run.firstDifference().ifPresent(difference -> {
            var lines = new ArrayList<String>();
            lines.add("Frame " + difference.frame() + " is the first that differs from the recording.");
            lines.addAll(difference.describe());
            lines.addAll(run.notes());
            throw new AssertionError(String.join("\n", lines));
        });
    }

    /** The zone, which the test can inspect and change as the rules could. */
    public Zone zone() {
        return run.zone();
    }

    /**
     * A player, by name.
     *
     * @throws IllegalArgumentException if they are not in the zone now
     */
    public Player player(String name) {
        return zone().players().stream()
                .filter(player -> player.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("In frame %s the zone has no player '%s'. It has %s."
                        .formatted(
                                run.frame(),
                                name,
                                zone().players().stream().map(Player::name).toList())));
    }
}
