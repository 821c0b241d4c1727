package dev.ninegrid.fx.cards;

import static dev.ninegrid.fx.language.Phrases.tr;

import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;

/** Shown while a world opens. */
public final class WaitingCard extends Card {
    private final ProgressBar progress = new ProgressBar(ProgressBar.INDETERMINATE_PROGRESS);
    private final Label caption = text("muted", " ");

    public WaitingCard(String title, Runnable cancel) {
        super("waiting", title);
        progress.setMaxWidth(Double.MAX_VALUE);
        setBody(progress, caption);
        setButtons(button("cancel", tr("Cancel"), cancel));
        // An endless bar would go on being animated.
        sceneProperty()
                .addListener((property, was, scene) ->
                        progress.setProgress(scene == null ? 0 : ProgressBar.INDETERMINATE_PROGRESS));
    }

    public void showDownload(double share) {
        progress.setProgress(share);
        caption.setText(share < 1 ? tr("Downloading the map: %d%%", (int) (100 * share)) : tr("Drawing the map"));
    }
}
