package dev.ninegrid.move;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;

/**
 * What a player asks their unit to do. It contains no unit id, speed or current position, so a client cannot cheat by
 * forging those.
 */
public sealed interface Intent {
    /** Of several intents for one control in one frame, only the last counts. */
    enum Control {
        MOVEMENT,
        PACE,
        FACING
    }

    default Control control() {
        return Control.MOVEMENT;
    }

    record WalkTo(Position goal) implements Intent {
        private static final Bounds WORLD =
                new Bounds(-Position.LIMIT, -Position.LIMIT, Position.LIMIT, Position.LIMIT);

        public WalkTo {
            goal = WORLD.clamp(goal);
        }
    }

    /** Lasts for {@link UnitMover#LEASE_FRAMES}, so that a unit stops if its client stops sending. */
    record Steer(int heading) implements Intent {
        public Steer {
            heading = Facing.normalize(heading);
        }
    }

    record Halt() implements Intent {}

    record Run(boolean on) implements Intent {
        @Override
        public Control control() {
            return Control.PACE;
        }
    }

    record Face(int facing) implements Intent {
        public Face {
            facing = Facing.normalize(facing);
        }

        @Override
        public Control control() {
            return Control.FACING;
        }
    }
}
