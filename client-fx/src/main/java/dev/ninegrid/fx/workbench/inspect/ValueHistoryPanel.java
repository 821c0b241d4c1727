package dev.ninegrid.fx.workbench.inspect;

import static dev.ninegrid.fx.language.UiText.later;
import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.glossary.Term;
import dev.ninegrid.fx.workbench.tool.SelectedUnitRow;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.UnitComboBox;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.History;
import dev.ninegrid.text.UntrustedText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The Values tool. It lists the recent changes to a unit's or the zone's values, each with its cause. */
public final class ValueHistoryPanel extends ToolPanel {
    private static final Term CHANGE = new Term(
            later("Changes"),
            later("The server keeps the last 20 changes of each value. Those of a handler that threw or refused"
                    + " were undone, and are not listed."));
    private static final Term LINE = new Term(
            later("Line"),
            later("The line that made the change is known while the zone is being debugged, and on your own"
                    + " server. Otherwise only the line that registered the handler is."));
    private static final Term GONE =
            new Term(later("Gone"), later("The last 30 units that were removed or have left. Pick one to see why."));

    private final ToolContext context;
    private final LongConsumer showFrame;
    private final SelectedUnitRow picked;
    private final ToggleButton ofZone;
    private final UnitComboBox gone;
    private final HBox goneRow;
    private final ValueChooser values = new ValueChooser();
    private final List<ValueChangeRow> rows = new ArrayList<>();
    private final VBox changes = new VBox(3);
    private final Label note = WorkbenchControls.note("muted", "");
    private int subject;

    public ValueHistoryPanel(ToolContext context, LongConsumer showFrame) {
        super("values", WorkbenchTool.VALUES);
        this.context = context;
        this.showFrame = showFrame;
        picked = new SelectedUnitRow("values-unit", context);
        ofZone = WorkbenchControls.toggle("values-of-zone", tr("The zone"), () -> {});
        HBox.setHgrow(ofZone, Priority.NEVER);
        HBox.setHgrow(picked, Priority.ALWAYS);
        context.pickedProperty().addListener((property, was, now) -> ofZone.setSelected(false));
        picked.disableProperty().bind(ofZone.selectedProperty());
        gone = new UnitComboBox("values-gone", tr("Gone"), context.pickedProperty());
        gone.setPromptText(tr("a unit that has vanished"));
        // The stock cell does not bring the prompt back once a choice has been cleared.
        gone.setButtonCell(new ListCell<>() {
            @Override
            protected void updateItem(UnitComboBox.@Nullable UnitChoice choice, boolean empty) {
                super.updateItem(choice, empty);
                setText(choice == null ? gone.getPromptText() : choice.name());
            }
        });
        goneRow = WorkbenchControls.row(explain(WorkbenchControls.caption(tr("Gone")), GONE), gone);
        WorkbenchControls.show(goneRow, false);
        changes.setId("value-changes");
        note.setId("values-note");
        Label refusal = WorkbenchControls.note("problem", "");
        refusal.textProperty().bind(context.refusalProperty());
        var body = new VBox(
                6,
                WorkbenchControls.row(picked, explain(ofZone, Glossary.ZONE)),
                goneRow,
                values,
                explain(WorkbenchControls.caption(tr("Changes, newest first")), CHANGE, Glossary.HANDLER, LINE),
                note,
                changes);
        body.visibleProperty().bind(context.refusalProperty().isEmpty());
        body.managedProperty().bind(body.visibleProperty());
        getChildren().addAll(refusal, body);
    }

    @Override
    public void onToggled(boolean on) {
        context.setHistoryQuery(null);
    }

    @Override
    protected void refresh(RenderState state) {
        picked.refresh(state.view());
        int unit = ofZone.isSelected() ? 0 : context.unitId();
        if (unit != subject) {
            subject = unit;
            values.chooseAll();
        }
        var query = History.Query.newBuilder().setUnit(unit);
        values.chosen().ifPresent(query::setKey);
        History.Query asked = query.build();
        context.setHistoryQuery(asked);
        context.report()
                .filter(report ->
                        report.hasHistory() && report.getHistory().getQuery().equals(asked))
                .ifPresent(this::show);
    }

    private void show(Wire.ZoneReport report) {
        History history = report.getHistory();
        headerNote().setText(tr("frame %d", report.getFrame()));
        values.offer(history.getValuesList());
        gone.offer(history.getRemovedList().stream()
                .map(unit -> new UnitComboBox.UnitChoice(unit.getUnit(), UntrustedText.clean(unit.getName())))
                .toList());
        WorkbenchControls.show(goneRow, history.getRemovedCount() > 0);
        note.setText(history.getChangesCount() > 0 ? "" : whyNoChanges(history));
        // The rows are reused, so that a link keeps the focus while changes arrive.
        while (rows.size() < history.getChangesCount()) {
            rows.add(new ValueChangeRow(showFrame));
            changes.getChildren().add(rows.get(rows.size() - 1));
        }
        for (int index = 0; index < rows.size(); index++) {
            WorkbenchControls.show(rows.get(index), index < history.getChangesCount());
            if (index < history.getChangesCount()) {
                rows.get(index).show(history.getChanges(index), report.getFrame());
            }
        }
    }

    private static String whyNoChanges(History history) {
        return switch (history.getSource()) {
            case INITIAL -> tr("No handler has set it. Its value comes from game.json, or from its object on the map.");
            case DEFAULT -> tr("No handler has set it. It has the default that the rules declare.");
            case UNKNOWN, UNRECOGNIZED ->
                history.getQuery().getUnit() == 0
                        ? tr("No handler has set an attribute of this zone.")
                        : tr("No change is kept. A busy zone forgets the units that changed longest ago,"
                                + " and no zone keeps the changes of projectiles.");
        };
    }

    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {
        if (!ofZone.isSelected()) {
            picked.draw(shapes, state);
        }
    }
}
