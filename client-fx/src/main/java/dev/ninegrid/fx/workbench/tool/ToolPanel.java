package dev.ninegrid.fx.workbench.tool;

import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.workbench.glossary.Term;
import dev.ninegrid.fx.workbench.glossary.TermList;
import dev.ninegrid.fx.workbench.glossary.TermTooltip;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.time.Duration;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** One tool's panel in the dock, and its overlay on the map. It is updated and drawn only while the tool is enabled. */
public class ToolPanel extends VBox implements MapOverlay {
    private static final long REFRESH_NANOS = Duration.ofMillis(200).toNanos();

    private final String shortTitle;
    private final String title;
    private final Label headerNote = new Label();
    private final TermList terms;
    private long refreshedNanos = System.nanoTime() - REFRESH_NANOS;

    public ToolPanel(String id, WorkbenchTool tool) {
        this(id, tool.shortTitle(), tool.title(), tool.summary());
    }

    public ToolPanel(String id, String shortTitle, String title, String summary) {
        this.shortTitle = shortTitle;
        this.title = title;
        setId(id);
        getStyleClass().add("tool");
        var heading = new Label(title);
        heading.getStyleClass().add("heading");
        headerNote.getStyleClass().add("muted");
        terms = new TermList(id + "-terms", title);
        var header = new BorderPane(null, null, WorkbenchControls.row(headerNote, terms.toggle()), null, heading);
        getChildren().addAll(header, WorkbenchControls.note("summary", summary), terms);
    }

    public final String shortTitle() {
        return shortTitle;
    }

    public final String title() {
        return title;
    }

    /** A short status that is shown to the right of the title. */
    protected final Label headerNote() {
        return headerNote;
    }

    /** Gives a node a tooltip that defines the terms, and adds them to the list behind the panel's "?" button. */
    protected final <T extends Node> T explain(T node, Term... used) {
        listTerms(used);
        return TermTooltip.install(node, used);
    }

    /** Adds terms to the list behind the "?" button, for a part that installs its own {@link TermTooltip}. */
    protected final void listTerms(Term... used) {
        terms.add(used);
    }

    /** Adds a row to a legend. The caller may change its text. */
    protected final Label legend(Label swatch) {
        swatch.setWrapText(true);
        swatch.setMinHeight(USE_PREF_SIZE);
        getChildren().add(swatch);
        return swatch;
    }

    public void onToggled(boolean on) {}

    /** Called in each render pass. */
    public void update(RenderState state) {
        if (System.nanoTime() - refreshedNanos >= REFRESH_NANOS) {
            refreshedNanos = System.nanoTime();
            refresh(state);
        }
    }

    /** Called five times a second. */
    protected void refresh(RenderState state) {}

    /** Called when a replay has jumped, to drop the state that was collected before the jump. */
    public void reset() {}

    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {}
}
