package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.platform.RenderPipeline;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;

/** Shows progress while a game is being joined and its map is loaded. */
public final class LoadingDialog extends DialogBox {
    private final ProgressBar progress = new ProgressBar(0);
    private final Label caption = text("muted", " ");

    public LoadingDialog(String title, Runnable cancel) {
        super("waiting", title);
        progress.setMaxWidth(Double.MAX_VALUE);
        setBody(progress, caption);
        setButtons(button("cancel", tr("Cancel"), cancel));
        // An indeterminate bar would keep animating off screen, and with software rendering it would slow the load.
        sceneProperty()
                .addListener((property, was, scene) -> progress.setProgress(
                        scene == null || RenderPipeline.IN_SOFTWARE ? 0 : ProgressBar.INDETERMINATE_PROGRESS));
    }

    public void showDownload(double share) {
        progress.setProgress(share);
        caption.setText(share < 1 ? tr("Downloading the map: %d%%", (int) (100 * share)) : tr("Drawing the map"));
    }
}
