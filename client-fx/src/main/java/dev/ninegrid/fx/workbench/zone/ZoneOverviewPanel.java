package dev.ninegrid.fx.workbench.zone;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.UnitComboBox;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.PluralText;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.CellLoad;
import dev.ninegrid.text.UntrustedText;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The Zone tool. It shows the zone's heat map for a chosen measure, and can switch to another player's view. */
public final class ZoneOverviewPanel extends ToolPanel {
    private final ToolContext context;
    private final ZoneHeatMap map;
    private final ToggleGroup measures = new ToggleGroup();
    private final UnitComboBox viewers;
    private final Label scale = WorkbenchControls.note("muted", "");
    private final VBox body = new VBox(6);
    private ToIntFunction<CellLoad> heat = CellLoad::getUnits;

    public ZoneOverviewPanel(ToolContext context, MapView mapView) {
        super("zone", WorkbenchTool.ZONE);
        this.context = context;
        map = new ZoneHeatMap(context, mapView);
        viewers = new UnitComboBox("viewers", tr("View as"), context.viewAsProperty());
        viewers.setPromptText(tr("the followed player"));
        Label refusal = WorkbenchControls.note("problem", "");
        refusal.textProperty().bind(context.refusalProperty());
        body.getChildren()
                .addAll(
                        WorkbenchControls.row(
                                explain(
                                        measure("heat-population", tr("Population"), CellLoad::getUnits),
                                        Glossary.CELL_LOAD),
                                explain(measure("heat-bytes", tr("Bytes/s"), CellLoad::getBytes), Glossary.CELL_LOAD),
                                explain(
                                        measure("heat-commands", tr("Commands/s"), CellLoad::getCommands),
                                        Glossary.CELL_LOAD,
                                        Glossary.COMMAND)),
                        map,
                        scale,
                        WorkbenchControls.row(
                                explain(WorkbenchControls.caption(tr("View as")), Glossary.VIEW_AS), viewers));
        setVgrow(body, Priority.ALWAYS);
        setVgrow(map, Priority.ALWAYS);
        explain(headerNote(), Glossary.ZONE);
        explain(scale, Glossary.CELL);
        measures.getToggles().get(0).setSelected(true);
        getChildren().addAll(refusal, body);
    }

    private ToggleButton measure(String id, String text, ToIntFunction<CellLoad> measure) {
        var button = new ToggleButton(text);
        button.setToggleGroup(measures);
        return WorkbenchControls.action(button, id, () -> {
            heat = measure;
            button.setSelected(true);
        });
    }

    @Override
    protected void refresh(RenderState state) {
        Optional<Wire.ZoneReport> report = context.report().filter(Wire.ZoneReport::hasUnits);
        WorkbenchControls.show(body, report.isPresent());
        headerNote().setText("");
        report.ifPresent(known -> {
            headerNote()
                    .setText(PluralText.units(known.getCellsList().stream()
                                    .mapToLong(CellLoad::getUnits)
                                    .sum()) + " · " + PluralText.players(known.getClientsCount()));
            viewers.offer(viewersOf(known));
            map.show(known, state.view(), heat);
            scale.setText(
                    map.isFocusVisible()
                            ? tr("The arrows move the cross, and faster with Shift. Enter picks what is under it.")
                            : tr(
                                    "The brightest cell has %,d. Large dots are players; click a dot to pick it.",
                                    ZoneHeatMap.maxHeat(known, heat)));
        });
    }

    private List<UnitComboBox.UnitChoice> viewersOf(Wire.ZoneReport report) {
        return Stream.concat(
                        context.replay().isPresent()
                                ? Stream.empty()
                                : Stream.of(new UnitComboBox.UnitChoice(0, tr("myself"))),
                        report.getClientsList().stream()
                                .map(client -> new UnitComboBox.UnitChoice(
                                        client.getUnit(), UntrustedText.clean(client.getName())))
                                .sorted(Comparator.comparing(
                                        UnitComboBox.UnitChoice::name, String.CASE_INSENSITIVE_ORDER)))
                .toList();
    }
}
