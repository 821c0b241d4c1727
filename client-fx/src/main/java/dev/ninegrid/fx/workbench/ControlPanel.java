package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;
import static dev.ninegrid.fx.language.Phrases.trAs;

import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.view.Moment;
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

/** Changes the world: its pace, its bots, and the unit in hand. */
final class ControlPanel extends Panel {
    private static final String COORDINATE = "(-?\\d{1,6}(?:\\.\\d+)?)";
    private static final Pattern PLACE = Pattern.compile("\\(?" + COORDINATE + "[ ,\uff0c]+" + COORDINATE + "\\)?");

    private final Subject subject;
    private final PickedUnit picked;
    private final TextField place = new TextField();
    private final Map<Integer, ToggleButton> paces = new HashMap<>();
    private final Label target = Widgets.note("muted", "");
    private final ToggleButton teleport;
    private final ToggleButton viewAs;

    ControlPanel(Subject subject) {
        super("control", Tool.CONTROL);
        this.subject = subject;
        picked = new PickedUnit("control-unit", subject);
        teleport = Widgets.toggle("teleport", tr("Teleport by a click"), this::armTeleport);
        place.setId("teleport-to");
        place.setPromptText(tr("or to X Y, and Enter"));
        place.setAccessibleText(tr("Teleport to X Y"));
        place.setOnAction(entered -> teleportAsTyped());
        viewAs = Widgets.toggle(
                "view-as",
                tr("View as"),
                () -> subject.viewAs.set(subject.viewAs.get() == 0 ? subject.picked.get() : 0));
        Label refusal = Widgets.note("problem", "");
        refusal.textProperty().bind(subject.refusal);
        var body = new VBox(
                6,
                Widgets.row(
                        Widgets.caption(tr("Zone")),
                        pace(0, tr("Pause")),
                        Widgets.button(
                                "step",
                                trAs("zone", "Step"),
                                () -> subject.order(Wire.DebugOrder.newBuilder().setStep(true))),
                        pace(10, "1/10"),
                        pace(4, "1/4"),
                        pace(2, "1/2"),
                        pace(1, trAs("zone", "Run"))),
                Widgets.row(
                        Widgets.caption(tr("Bots")),
                        bots(-1_000, trAs("bots", "None")),
                        bots(-10, "−10"),
                        bots(-1, "−1"),
                        bots(1, "+1"),
                        bots(10, "+10"),
                        bots(100, "+100")),
                picked,
                Widgets.row(teleport, place),
                Widgets.row(
                        viewAs,
                        Widgets.button(
                                "drop-link",
                                tr("Drop its link"),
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
        subject.groundTaker.set(subject.groundTaker.get() != null ? null : ground -> teleport(unit, ground));
    }

    private void teleportAsTyped() {
        Matcher typed = PLACE.matcher(place.getText().strip());
        if (typed.matches()) {
            teleport(
                    subject.unitId(),
                    Position.ofTiles(Double.parseDouble(typed.group(1)), Double.parseDouble(typed.group(2))));
        } else {
            subject.outcome.set(tr("That is no place. Type two numbers of tiles, such as 64 70.5."));
        }
    }

    private void teleport(int unit, Position to) {
        subject.order(Wire.DebugOrder.newBuilder()
                .setTeleport(Wire.DebugOrder.Teleport.newBuilder().setUnit(unit).setTo(WorldCodec.encode(to))));
    }

    @Override
    void switched(boolean on) {
        subject.groundTaker.set(null);
    }

    @Override
    void refresh(Moment moment) {
        boolean armed = subject.groundTaker.get() != null;
        aside.setText(tr("frame %d", moment.view().frame()));
        paces.forEach((slowness, button) ->
                button.setSelected(slowness == subject.debugger.tempo().getSlowness()));
        teleport.setSelected(armed);
        viewAs.setSelected(subject.viewAs.get() != 0);
        viewAs.setDisable(subject.viewAs.get() == 0 && subject.picked.get() == 0);
        picked.refresh(moment.view());
        target.setText(armed ? tr("Click where %s is to go, on the map or in Zone.", subject.unitName()) : "");
    }

    @Override
    public void draw(Pen pen, Moment moment) {
        picked.draw(pen, moment);
    }
}
