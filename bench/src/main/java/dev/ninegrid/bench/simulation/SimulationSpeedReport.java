package dev.ninegrid.bench.simulation;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.bench.harness.MarkdownTable;
import dev.ninegrid.game.GameException;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.StepRunner;
import dev.ninegrid.simulation.world.SimulatedGame;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Times the simulated world on Gem Hunt, on one thread and with all its checks. */
public final class SimulationSpeedReport {
    private static final int PLAYERS = 20;
    private static final int STARTS = 50;
    private static final int SAMPLES_IN_ROUND = 60;
    private static final Duration ROUND = Duration.ofMinutes(10);

    private SimulationSpeedReport() {}

    /** Takes the number of rounds, each of ten minutes of game time. */
    public static void main(String[] arguments) throws GameException {
        long start = System.nanoTime();
        SimulatedGame game = SimulatedGame.bundled(BundledGame.class);
        System.out.printf(Locale.ROOT, "Loading the game, once: %.0f ms%n%n", millisSince(start));

        var table = new MarkdownTable("Minutes of play", List.of("Times real time", "Players walking"));
        var players = new BusyPlayers(new StepRunner(game, 1), PLAYERS);
        for (int round = 0; round < Integer.parseInt(arguments[0]); round++) {
            start = System.nanoTime();
            double walking = 0;
            for (int sample = 0; sample < SAMPLES_IN_ROUND; sample++) {
                players.play(FrameRate.framesIn(ROUND) / SAMPLES_IN_ROUND);
                walking += players.shareWalking() / SAMPLES_IN_ROUND;
            }
            String row = round * ROUND.toMinutes() + " to " + (round + 1) * ROUND.toMinutes();
            table.add(row, "%.0f", ROUND.toMillis() / millisSince(start));
            table.add(row, "%.0f%%", 100 * walking);
        }
        System.out.println(table);

        double[] starts = new double[STARTS];
        for (int seed = 0; seed < STARTS; seed++) {
            start = System.nanoTime();
            new StepRunner(game, seed).run(new Step.Join("Ada"));
            starts[seed] = millisSince(start);
        }
        Arrays.sort(starts);
        System.out.printf(Locale.ROOT, "Starting a world and joining it: median %.0f ms%n", starts[STARTS / 2]);
    }

    private static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }
}
