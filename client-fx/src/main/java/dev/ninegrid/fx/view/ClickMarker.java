package dev.ninegrid.fx.view;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Signs;
import dev.ninegrid.world.Position;

/** Rings where the player has asked to go, until the walk ends, or crosses it out if it is out of reach or refused. */
record ClickMarker(Position goal, int input, long placedAtNanos) {
    private static final double RIPPLE_SECONDS = 0.45;
    private static final double LEAST_SECONDS = 0.8;

    boolean isSpent(Moment moment) {
        View view = moment.view();
        return view.lastInput() >= input
                && !view.self().isMoving()
                && moment.secondsSince(placedAtNanos) > LEAST_SECONDS;
    }

    void draw(Pen pen, Moment moment) {
        View view = moment.view();
        if (view.lastInput() == input && (view.lastInputPartial() || view.lastInputRefused())) {
            Signs.cross(pen, goal, 10, Palette.RED, 4);
            return;
        }
        double age = moment.secondsSince(placedAtNanos);
        Signs.ring(pen, goal, 10 + Math.sin(age * 7), Palette.GOLD, 3);
        if (age < RIPPLE_SECONDS) {
            double spread = age / RIPPLE_SECONDS;
            pen.ring(goal, 10 + 20 * Math.sqrt(spread), Palette.faded(Palette.GOLD, 1 - spread), 2);
        }
    }
}
