package dev.ninegrid.fx.workbench;

import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.view.Decoration;
import dev.ninegrid.fx.view.Moment;
import java.time.Duration;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** One tool's place in the dock, and what it draws on the map. It is updated and drawn only while it is on. */
class Panel extends VBox implements Decoration {
    private static final long REFRESH_NANOS = Duration.ofMillis(200).toNanos();

    final String chip;
    final String title;

    /** Stands to the right of the title. */
    final Label aside = new Label();

    private long refreshedNanos = System.nanoTime() - REFRESH_NANOS;

    Panel(String id, Tool tool) {
        this(id, tool.chip(), tool.title());
    }

    Panel(String id, String chip, String title) {
        this.chip = chip;
        this.title = title;
        setId(id);
        getStyleClass().add("tool");
        var heading = new Label(title);
        heading.getStyleClass().add("heading");
        aside.getStyleClass().add("muted");
        getChildren().add(new BorderPane(null, null, aside, null, heading));
    }

    /** Adds a row to a legend. The caller may change its text. */
    final Label legend(Label swatch) {
        swatch.setWrapText(true);
        swatch.setMinHeight(USE_PREF_SIZE);
        getChildren().add(swatch);
        return swatch;
    }

    void switched(boolean on) {}

    /** Called for each drawing. */
    void update(Moment moment) {
        if (System.nanoTime() - refreshedNanos >= REFRESH_NANOS) {
            refreshedNanos = System.nanoTime();
            refresh(moment);
        }
    }

    /** Called five times a second. */
    void refresh(Moment moment) {}

    /** A replay has jumped, so what was gathered on the way no longer holds. */
    void startOver() {}

    @Override
    public void draw(Pen pen, Moment moment) {}
}
