package dev.ninegrid.launcher;

import dev.ninegrid.fx.training.TrainingPlayer;

/** The AppCDS training run of a packaged app: the real game, played for a moment. */
public final class CdsTrainingRun {
    private CdsTrainingRun() {}

    public static void main(String[] arguments) {
        TrainingPlayer.begin();
        Main.main(arguments);
    }
}
