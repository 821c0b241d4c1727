package dev.ninegrid.client.prediction;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.InputSchedule;
import dev.ninegrid.move.Intent;
import dev.ninegrid.move.MovementState;
import dev.ninegrid.move.UnitMover;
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
record PredictedState(
        long frame,
        Unit unit,
        MovementState movementState,
        int lastInput,
        @Nullable PredictedWalk walk) {
    record PredictedWalk(int sequence, Position start, boolean refused) {}

    /**
     * The frame after this one.
     *
     * @param inputs the unconfirmed ones; any that is overdue is carried out now
     */
    PredictedState next(List<Input> inputs, PredictionMap predictionMap) {
        var schedule = new InputSchedule(0);
        inputs.stream()
                .filter(input -> input.sequence() > lastInput)
                .takeWhile(input -> input.frame() <= frame + 1)
                .forEach(input -> schedule.add(input.inFrame(frame + 1)));
        Input click = schedule.walkDueIn(frame + 1);
        Route route = click != null
                        && click.intent() instanceof Intent.WalkTo target
                        && !unit.isPushed()
                        && !movementState.frozen()
                ? predictionMap.route(unit.position(), target.goal())
                : null;
        var mover = new UnitMover(movementState);
        boolean obeyed = schedule.applyDue(frame + 1, unit, mover, walkTo -> route);
        var commands = new ArrayList<Command>();
        mover.issueCommands(unit, predictionMap.mesh(), commands::add);
        Unit moved = unit;
        for (Command command : commands) {
            moved = command.applyTo(moved);
        }
        moved = moved.step();
        return new PredictedState(
                frame + 1,
                moved.inCell(predictionMap.grid().reassign(moved.cell(), moved.position())),
                mover.movementState(),
                obeyed ? schedule.ack().sequence() : lastInput,
                click == null ? walk : new PredictedWalk(click.sequence(), unit.position(), route == null));
    }

    PredictedState at(long later, List<Input> inputs, PredictionMap predictionMap) {
        PredictedState state = this;
        while (state.frame < later) {
            state = state.next(inputs, predictionMap);
        }
        return state;
    }
}
