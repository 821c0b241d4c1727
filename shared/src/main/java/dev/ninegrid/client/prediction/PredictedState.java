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
 * The state of the player's unit at the end of one frame, either confirmed by the server or predicted with the server's
 * movement code.
 *
 * @param walk the last walk to a point that the server has not confirmed yet, if any
 */
record PredictedState(
        long frame,
        Unit unit,
        MovementState movementState,
        int lastInput,
        @Nullable PredictedWalk walk) {
    record PredictedWalk(int sequence, Position start, boolean refused) {}

    /**
     * Predicts the next frame.
     *
     * @param inputs the unconfirmed inputs; an overdue one is applied in this frame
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
        mover.issueCommands(unit, predictionMap::mesh, commands::add);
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
