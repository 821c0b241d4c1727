package dev.ninegrid.client;

import dev.ninegrid.move.Drive;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.move.Mover;
import dev.ninegrid.move.Schedule;
import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The player's unit at the end of one frame, as the server has told it or as its own code will leave it.
 *
 * @param walk the last walk to a point that is only predicted, if there is one
 */
record Forecast(
        long frame,
        Unit unit,
        Drive drive,
        int lastInput,
        @Nullable Walk walk) {
    record Walk(int sequence, Position start, boolean refused) {}

    /**
     * The frame after this one.
     *
     * @param inputs the unconfirmed ones; any that is overdue is carried out now
     */
    Forecast next(List<Input> inputs, Ground ground) {
        var schedule = new Schedule(0);
        inputs.stream()
                .filter(input -> input.sequence() > lastInput)
                .takeWhile(input -> input.frame() <= frame + 1)
                .forEach(input -> schedule.add(input.inFrame(frame + 1)));
        Input click = schedule.walkDueIn(frame + 1);
        Route route =
                click != null && click.intent() instanceof Intent.WalkTo target && !unit.isPushed() && !drive.frozen()
                        ? ground.route(unit.position(), target.goal())
                        : null;
        var mover = new Mover(drive);
        boolean obeyed = schedule.carryOut(frame + 1, unit, mover, walkTo -> route);
        var commands = new ArrayList<Command>();
        mover.act(unit, ground.mesh(), commands::add);
        Unit moved = unit;
        for (Command command : commands) {
            moved = command.applyTo(moved);
        }
        moved = moved.step();
        return new Forecast(
                frame + 1,
                moved.inCell(ground.grid().reassign(moved.cell(), moved.position())),
                mover.drive(),
                obeyed ? schedule.receipt().sequence() : lastInput,
                click == null ? walk : new Walk(click.sequence(), unit.position(), route == null));
    }

    Forecast at(long later, List<Input> inputs, Ground ground) {
        Forecast forecast = this;
        while (forecast.frame < later) {
            forecast = forecast.next(inputs, ground);
        }
        return forecast;
    }
}
