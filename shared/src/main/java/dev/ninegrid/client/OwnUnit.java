package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.move.MovementState;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.function.LongFunction;

/** The player's unit as it is to be drawn: ahead of the server while predicting, and otherwise as the view has it. */
public final class OwnUnit {
    private final Unit unit;
    private final LongFunction<Position> drawn;
    private final int stamina;
    private final long predictedFrame;

    /** @param predictedFrame 0 unless it is predicted */
    @Internal
    public OwnUnit(Unit unit, LongFunction<Position> drawn, int stamina, long predictedFrame) {
        this.unit = unit;
        this.drawn = drawn;
        this.stamina = stamina;
        this.predictedFrame = predictedFrame;
    }

    public Unit unit() {
        return unit;
    }

    /**
     * The position to draw at a time from {@link GameClient#clockNanos}, interpolated and with corrections smoothed.
     */
    public Position drawnPosition(long clockNanos) {
        return drawn.apply(clockNanos);
    }

    /** From 0 to 1. */
    public double stamina() {
        return (double) stamina / MovementState.FULL_STAMINA;
    }

    /** Whether there is too little stamina to begin a run. */
    public boolean isWinded() {
        return stamina < MovementState.STAMINA_TO_START;
    }

    /** False while prediction is off, and until the map and the first ping have come. */
    public boolean isPredicted() {
        return predictedFrame != 0;
    }

    /** The zone's frame that prediction shows the unit in; 0 unless it is predicted. */
    @Internal
    public long predictedFrame() {
        return predictedFrame;
    }
}
