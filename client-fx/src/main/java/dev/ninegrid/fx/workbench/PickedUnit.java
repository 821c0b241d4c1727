package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Signs;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import javafx.geometry.Pos;
import javafx.scene.layout.HBox;

/** Names the unit in hand, lets another be chosen without the mouse, and rings it on the map. */
final class PickedUnit extends HBox {
    private static final int NEAREST = 50;

    private final Subject subject;
    private final UnitChooser chooser;

    PickedUnit(String id, Subject subject) {
        super(6);
        this.subject = subject;
        chooser = new UnitChooser(id, tr("Unit"), subject.picked);
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(Widgets.caption(tr("Unit")), chooser, Widgets.caption(tr("or click one")));
    }

    /** Offers the player's own unit, then the nearest, and the one in hand wherever it is. */
    void refresh(View view) {
        Unit self = view.self();
        var choices = new ArrayList<UnitChooser.Choice>();
        choices.add(new UnitChooser.Choice(0, Words.name(self)));
        view.units().stream()
                .filter(unit -> unit.id() != self.id())
                .sorted(Comparator.comparingInt(unit -> unit.position().distanceTo(self.position())))
                .limit(NEAREST)
                .forEach(unit -> choices.add(new UnitChooser.Choice(unit.id(), Words.name(unit))));
        if (choices.stream().noneMatch(choice -> choice.unit() == subject.picked.get())) {
            choices.add(1, new UnitChooser.Choice(subject.picked.get(), subject.unitName()));
        }
        chooser.offer(choices);
    }

    void draw(Pen pen, Moment moment) {
        moment.view()
                .unit(subject.unitId())
                .map(moment::placeOf)
                .ifPresent(place -> Signs.ring(pen, place, 22, Palette.TEXT, 3));
    }
}
