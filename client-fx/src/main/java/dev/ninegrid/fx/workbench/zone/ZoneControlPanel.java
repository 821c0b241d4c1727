package dev.ninegrid.fx.workbench.zone;

import static dev.ninegrid.fx.language.UiText.later;
import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.glossary.Term;
import dev.ninegrid.fx.workbench.tool.SelectedUnitRow;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Position;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;

/** The Control tool. It pauses or slows the zone, adds and removes bots, and acts on the selected unit. */
public final class ZoneControlPanel extends ToolPanel {
    private static final String COORDINATE = "(-?\\d{1,6}(?:\\.\\d+)?)";
    private static final Pattern PLACE = Pattern.compile("\\(?" + COORDINATE + "[ ,\uff0c]+" + COORDINATE + "\\)?");

    private static final Term RESTART = new Term(
            later("Restart"),
            later("Starts the zone as if it had closed and opened: ZoneStarted fires, and the map's units spawn anew."
                    + " Players, saved units and saved attributes stay as they are. Unsaved units go, with what they hold,"
                    + " and so do the zone's timers and unsaved attributes."));

    private final ToolContext context;
    private final SelectedUnitRow picked;
    private final TextField place = new TextField();
    private final Map<Integer, ToggleButton> paces = new HashMap<>();
    private final Label target = WorkbenchControls.note("muted", "");
    private final ToggleButton teleport;
    private final ToggleButton viewAs;

    public ZoneControlPanel(ToolContext context) {
        super("control", WorkbenchTool.CONTROL);
        this.context = context;
        picked = new SelectedUnitRow("control-unit", context);
        teleport = WorkbenchControls.toggle("teleport", tr("Teleport by a click"), this::armTeleport);
        place.setId("teleport-to");
        place.setPromptText(tr("or to X Y, and Enter"));
        place.setAccessibleText(tr("Teleport to X Y"));
        place.setOnAction(entered -> teleportAsTyped());
        viewAs = explain(
                WorkbenchControls.toggle(
                        "view-as",
                        tr("View as"),
                        () -> context.setViewAs(context.viewAs() == 0 ? context.picked() : 0)),
                Glossary.VIEW_AS);
        Label refusal = WorkbenchControls.note("problem", "");
        refusal.textProperty().bind(context.refusalProperty());
        var body = new VBox(
                6,
                WorkbenchControls.row(
                        explain(WorkbenchControls.caption(tr("Zone")), Glossary.ZONE),
                        pace(0, tr("Pause")),
                        WorkbenchControls.button(
                                "step",
                                trAs("zone", "Step"),
                                () -> context.order(Wire.DebugOrder.newBuilder().setStep(true))),
                        pace(10, "1/10"),
                        pace(4, "1/4"),
                        pace(2, "1/2"),
                        pace(1, trAs("zone", "Run"))),
                WorkbenchControls.row(
                        explain(WorkbenchControls.caption(tr("Bots")), Glossary.BOT),
                        bots(-1_000, trAs("bots", "None")),
                        bots(-10, "−10"),
                        bots(-1, "−1"),
                        bots(1, "+1"),
                        bots(10, "+10"),
                        bots(100, "+100")),
                picked,
                WorkbenchControls.row(teleport, place),
                WorkbenchControls.row(
                        viewAs,
                        WorkbenchControls.button(
                                "drop-link",
                                tr("Disconnect it"),
                                () -> context.order(Wire.DebugOrder.newBuilder().setDropLink(context.unitId())))),
                target,
                explain(
                        WorkbenchControls.button(
                                "restart-zone",
                                tr("Restart the zone: respawn its units, keep saved data"),
                                () -> context.order(Wire.DebugOrder.newBuilder().setRestart(true))),
                        RESTART));
        body.disableProperty().bind(context.refusalProperty().isNotEmpty());
        getChildren().addAll(refusal, body);
    }

    private ToggleButton pace(int slowness, String text) {
        ToggleButton button = WorkbenchControls.toggle(
                "pace-" + slowness,
                text,
                () -> context.order(Wire.DebugOrder.newBuilder()
                        .setSlowness(slowness == 0 && context.debugger().tempo().getSlowness() == 0 ? 1 : slowness)));
        paces.put(slowness, button);
        return button;
    }

    private Button bots(int count, String text) {
        return WorkbenchControls.button(
                "bots" + count,
                text,
                () -> context.client()
                        .view()
                        .ifPresent(view -> context.order(Wire.DebugOrder.newBuilder()
                                .setBots(Wire.DebugOrder.Bots.newBuilder()
                                        .setCount(count)
                                        .setNear(WorldCodec.encode(view.self().position()))))));
    }

    private void armTeleport() {
        int unit = context.unitId();
        context.setGroundClickHandler(context.awaitsGroundClick() ? null : ground -> teleport(unit, ground));
    }

    private void teleportAsTyped() {
        Matcher typed = PLACE.matcher(place.getText().strip());
        if (typed.matches()) {
            teleport(
                    context.unitId(),
                    Position.ofTiles(Double.parseDouble(typed.group(1)), Double.parseDouble(typed.group(2))));
        } else {
            context.setOutcome(tr("Type a position in tiles, such as 64 70.5."));
        }
    }

    private void teleport(int unit, Position to) {
        context.order(Wire.DebugOrder.newBuilder()
                .setTeleport(Wire.DebugOrder.Teleport.newBuilder().setUnit(unit).setTo(WorldCodec.encode(to))));
    }

    @Override
    public void onToggled(boolean on) {
        context.setGroundClickHandler(null);
    }

    @Override
    protected void refresh(RenderState state) {
        boolean armed = context.awaitsGroundClick();
        headerNote().setText(tr("frame %d", state.view().frame()));
        paces.forEach((slowness, button) ->
                button.setSelected(slowness == context.debugger().tempo().getSlowness()));
        teleport.setSelected(armed);
        viewAs.setSelected(context.viewAs() != 0);
        viewAs.setDisable(context.viewAs() == 0 && context.picked() == 0);
        picked.refresh(state.view());
        target.setText(armed ? tr("Click where %s is to go, on the map or in Zone.", context.unitName()) : "");
    }

    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {
        picked.draw(shapes, state);
    }
}
