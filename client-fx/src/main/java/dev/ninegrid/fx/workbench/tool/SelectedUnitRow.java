package dev.ninegrid.fx.workbench.tool;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.fx.draw.MarkerShapes;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import javafx.geometry.Pos;
import javafx.scene.layout.HBox;

/** Shows the selected unit, lets the keyboard choose another, and marks it with a ring on the map. */
public final class SelectedUnitRow extends HBox {
    private static final int NEAREST = 50;

    private final ToolContext context;
    private final UnitComboBox chooser;

    public SelectedUnitRow(String id, ToolContext context) {
        super(6);
        this.context = context;
        chooser = new UnitComboBox(id, tr("Unit"), context.pickedProperty());
        setAlignment(Pos.CENTER_LEFT);
        getChildren()
                .addAll(WorkbenchControls.caption(tr("Unit")), chooser, WorkbenchControls.caption(tr("or click one")));
    }

    /** Lists the player's own unit, then the nearest units, and the selected unit wherever it is. */
    public void refresh(View view) {
        Unit self = view.self();
        var choices = new ArrayList<UnitComboBox.UnitChoice>();
        choices.add(new UnitComboBox.UnitChoice(0, DebugText.name(self)));
        view.units().stream()
                .filter(unit -> unit.id() != self.id())
                .sorted(Comparator.comparingInt(unit -> unit.position().distanceTo(self.position())))
                .limit(NEAREST)
                .forEach(unit -> choices.add(new UnitComboBox.UnitChoice(unit.id(), DebugText.name(unit))));
        if (choices.stream().noneMatch(choice -> choice.unit() == context.picked())) {
            choices.add(1, new UnitComboBox.UnitChoice(context.picked(), context.unitName()));
        }
        chooser.offer(choices);
    }

    public void draw(ShapeRenderer shapes, RenderState state) {
        state.view()
                .unit(context.unitId())
                .map(state::positionOf)
                .ifPresent(place -> MarkerShapes.ring(shapes, place, 22, Palette.TEXT, 3));
    }
}
