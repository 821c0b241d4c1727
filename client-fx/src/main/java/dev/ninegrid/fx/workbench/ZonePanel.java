package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.CellLoad;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** Shows the whole zone with the chosen measure of heat, and lets another player's view be taken. */
final class ZonePanel extends Panel {
    private final Subject subject;
    private final ZoneMap map;
    private final ToggleGroup measures = new ToggleGroup();
    private final UnitChooser viewers;
    private final Label scale = Widgets.note("muted", "");
    private final VBox body = new VBox(6);
    private ToIntFunction<CellLoad> heat = CellLoad::getUnits;

    ZonePanel(Subject subject, MapView mapView) {
        super("zone", Tool.ZONE);
        this.subject = subject;
        map = new ZoneMap(subject, mapView);
        viewers = new UnitChooser("viewers", tr("View as"), subject.viewAs);
        viewers.setPromptText(tr("whoever is followed"));
        Label refusal = Widgets.note("problem", "");
        refusal.textProperty().bind(subject.refusal);
        body.getChildren()
                .addAll(
                        Widgets.row(
                                measure("heat-population", tr("Population"), CellLoad::getUnits),
                                measure("heat-bytes", tr("Bytes/s"), CellLoad::getBytes),
                                measure("heat-commands", tr("Commands/s"), CellLoad::getCommands)),
                        map,
                        scale,
                        Widgets.row(Widgets.caption(tr("View as")), viewers));
        measures.getToggles().get(0).setSelected(true);
        getChildren().addAll(refusal, body);
    }

    private ToggleButton measure(String id, String text, ToIntFunction<CellLoad> measure) {
        var button = new ToggleButton(text);
        button.setToggleGroup(measures);
        return Widgets.action(button, id, () -> {
            heat = measure;
            button.setSelected(true);
        });
    }

    @Override
    void refresh(Moment moment) {
        Optional<Wire.ZoneReport> report = subject.report().filter(Wire.ZoneReport::hasUnits);
        Widgets.show(body, report.isPresent());
        aside.setText("");
        report.ifPresent(known -> {
            aside.setText(Amounts.units(known.getCellsList().stream()
                            .mapToLong(CellLoad::getUnits)
                            .sum()) + " · " + Amounts.players(known.getClientsCount()));
            viewers.offer(viewersOf(known));
            map.show(known, moment.view(), heat);
            scale.setText(
                    map.isFocusVisible()
                            ? tr("The arrows move the cross, and faster with Shift. Enter picks what is under it.")
                            : tr(
                                    "The brightest cell has %,d. Large dots are players; click a dot to pick it.",
                                    ZoneMap.hottest(known, heat)));
        });
    }

    private List<UnitChooser.Choice> viewersOf(Wire.ZoneReport report) {
        return Stream.concat(
                        subject.replay().isPresent()
                                ? Stream.empty()
                                : Stream.of(new UnitChooser.Choice(0, tr("myself"))),
                        report.getClientsList().stream()
                                .map(client ->
                                        new UnitChooser.Choice(client.getUnit(), PlayerText.clean(client.getName())))
                                .sorted(Comparator.comparing(UnitChooser.Choice::name, String.CASE_INSENSITIVE_ORDER)))
                .toList();
    }
}
