package dev.ninegrid.move;

import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;

/** Pushes a unit along a heading, by at most {@link #MAX_DISTANCE}. Walls deflect or stop it. */
public record Knockback(int heading, int distance) {
    public static final int MAX_DISTANCE = 20 * Position.PER_TILE;

    public Knockback {
        if (distance < 0 || distance > MAX_DISTANCE) {
            throw new IllegalArgumentException("A knockback cannot be %s tiles long. Give a length from 0 to %d."
                    .formatted((double) distance / Position.PER_TILE, MAX_DISTANCE / Position.PER_TILE));
        }
        heading = Facing.normalize(heading);
    }
}
