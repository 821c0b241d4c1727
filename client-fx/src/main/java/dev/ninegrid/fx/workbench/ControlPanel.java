package dev.ninegrid.fx.workbench;

import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;

/** Changes the world: its pace, its bots, and the unit in hand. */
final class ControlPanel extends Panel {
    private final Subject subject;
    private final Map<Integer, ToggleButton> paces = new HashMap<>();
    private final Label target = Widgets.note("muted", "");
    private final ToggleButton teleport;
    private final ToggleButton viewAs;

    ControlPanel(Subject subject) {
        super("control", Tool.CONTROL);
        this.subject = subject;
        teleport = Widgets.toggle("teleport", "Teleport\u2026", this::armTeleport);
        viewAs = Widgets.toggle(
                "view-as", "View as", () -> subject.viewAs.set(subject.viewAs.get() == 0 ? subject.picked.get() : 0));
        Label refusal = Widgets.note("problem", "");
        refusal.textProperty().bind(subject.refusal);
        var body = new VBox(
                6,
                Widgets.row(
                        Widgets.caption("Zone"),
                        pace(0, "Pause"),
                        Widgets.button(
                                "step",
                                "Step",
                                () -> subject.order(Wire.DebugOrder.newBuilder().setStep(true))),
                        pace(10, "1/10"),
                        pace(4, "1/4"),
                        pace(2, "1/2"),
                        pace(1, "Run")),
                Widgets.row(
                        Widgets.caption("Bots"),
                        bots(-1_000, "None"),
                        bots(-10, "\u221210"),
                        bots(-1, "\u22121"),
                        bots(1, "+1"),
                        bots(10, "+10"),
                        bots(100, "+100")),
                Widgets.row(
                        Widgets.caption("Unit"),
                        teleport,
                        viewAs,
                        Widgets.button(
                                "drop-link",
                                "Drop its link",
                                () -> subject.order(Wire.DebugOrder.newBuilder().setDropLink(subject.unitId())))),
                target);
        body.disableProperty().bind(subject.refusal.isNotEmpty());
        getChildren().addAll(refusal, body);
    }

    private ToggleButton pace(int slowness, String text) {
        ToggleButton button = Widgets.toggle(
                "pace-" + slowness,
                text,
                () -> subject.order(Wire.DebugOrder.newBuilder()
                        .setSlowness(slowness == 0 && subject.debugger.tempo().getSlowness() == 0 ? 1 : slowness)));
        paces.put(slowness, button);
        return button;
    }

    private Button bots(int count, String text) {
        return Widgets.button(
                "bots" + count,
                text,
                () -> subject.client
                        .view()
                        .ifPresent(view -> subject.order(Wire.DebugOrder.newBuilder()
                                .setBots(Wire.DebugOrder.Bots.newBuilder()
                                        .setCount(count)
                                        .setNear(WorldCodec.encode(view.self().position()))))));
    }

    private void armTeleport() {
        int unit = subject.unitId();
        subject.groundTaker.set(
                subject.groundTaker.get() != null
                        ? null
                        : ground -> subject.order(Wire.DebugOrder.newBuilder()
                                .setTeleport(Wire.DebugOrder.Teleport.newBuilder()
                                        .setUnit(unit)
                                        .setTo(WorldCodec.encode(ground)))));
    }

    @Override
    void switched(boolean on) {
        subject.groundTaker.set(null);
    }

    @Override
    void refresh(Moment moment) {
        boolean armed = subject.groundTaker.get() != null;
        aside.setText("frame " + moment.view().frame());
        paces.forEach((slowness, button) ->
                button.setSelected(slowness == subject.debugger.tempo().getSlowness()));
        teleport.setSelected(armed);
        viewAs.setSelected(subject.viewAs.get() != 0);
        target.setText(
                armed
                        ? "Click where " + subject.unitName() + " is to go, on the map or in Zone."
                        : "The unit is " + subject.unitName() + ". Click another to pick it.");
    }

    @Override
    public void draw(Pen pen, Moment moment) {
        InspectorPanel.mark(pen, moment, subject);
    }
}
