package dev.ninegrid.fx.workbench.tool;

import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import java.time.Duration;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** One tool's place in the dock, and what it draws on the map. It is updated and drawn only while it is on. */
public class ToolPanel extends VBox implements MapOverlay {
    private static final long REFRESH_NANOS = Duration.ofMillis(200).toNanos();

    public final String shortTitle;
    public final String title;

    /** Stands to the right of the title. */
    public final Label headerNote = new Label();

    private long refreshedNanos = System.nanoTime() - REFRESH_NANOS;

    public ToolPanel(String id, WorkbenchTool tool) {
        this(id, tool.shortTitle(), tool.title());
    }

    public ToolPanel(String id, String shortTitle, String title) {
        this.shortTitle = shortTitle;
        this.title = title;
        setId(id);
        getStyleClass().add("tool");
        var heading = new Label(title);
        heading.getStyleClass().add("heading");
        headerNote.getStyleClass().add("muted");
        getChildren().add(new BorderPane(null, null, headerNote, null, heading));
    }

    /** Adds a row to a legend. The caller may change its text. */
    public final Label legend(Label swatch) {
        swatch.setWrapText(true);
        swatch.setMinHeight(USE_PREF_SIZE);
        getChildren().add(swatch);
        return swatch;
    }

    public void onToggled(boolean on) {}

    /** Called for each drawing. */
    public void update(RenderState state) {
        if (System.nanoTime() - refreshedNanos >= REFRESH_NANOS) {
            refreshedNanos = System.nanoTime();
            refresh(state);
        }
    }

    /** Called five times a second. */
    public void refresh(RenderState state) {}

    /** A replay has jumped, so what was gathered on the way no longer holds. */
    public void reset() {}

    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {}
}
