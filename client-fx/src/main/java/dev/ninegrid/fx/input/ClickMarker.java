package dev.ninegrid.fx.input;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.MarkerShapes;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.world.Position;

/** Marks the goal of a click: a ring until the walk ends, or a cross if the goal is unreachable or was refused. */
public record ClickMarker(Position goal, int input, long placedAtNanos) {
    private static final double RIPPLE_SECONDS = 0.45;
    private static final double MIN_SECONDS = 0.8;

    boolean isExpired(RenderState state) {
        View view = state.view();
        return view.lastInput() >= input && !view.self().isMoving() && state.secondsSince(placedAtNanos) > MIN_SECONDS;
    }

    public void draw(ShapeRenderer shapes, RenderState state) {
        View view = state.view();
        if (view.lastInput() == input && (view.lastInputPartial() || view.lastInputRefused())) {
            MarkerShapes.cross(shapes, goal, 10, Palette.RED, 4);
            return;
        }
        double age = state.secondsSince(placedAtNanos);
        MarkerShapes.ring(shapes, goal, 10 + Math.sin(age * 7), Palette.GOLD, 3);
        if (age < RIPPLE_SECONDS) {
            double spread = age / RIPPLE_SECONDS;
            shapes.ring(goal, 10 + 20 * Math.sqrt(spread), Palette.faded(Palette.GOLD, 1 - spread), 2);
        }
    }
}
