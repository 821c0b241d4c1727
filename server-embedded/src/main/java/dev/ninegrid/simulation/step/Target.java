package dev.ninegrid.simulation.step;

import dev.ninegrid.api.Point;
import java.math.BigDecimal;

/** What a step is aimed at. It names no unit by its id, since ids change when other steps are removed. */
public sealed interface Target {
    String describe();

    /** For an action that needs no target. */
    record None() implements Target {
        @Override
        public String describe() {
            return "nothing";
        }
    }

    /** A point on the player's map. */
    record At(Point point) implements Target {
        @Override
        public String describe() {
            return format(point.x()) + ", " + format(point.y());
        }

        private static String format(double tiles) {
            return BigDecimal.valueOf(Math.round(tiles * 10), 1)
                    .stripTrailingZeros()
                    .toPlainString();
        }
    }

    /** Another player. */
    record Named(String player) implements Target {
        @Override
        public String describe() {
            return player;
        }
    }

    /** The unit of a kind, in the player's zone, that is nearest to a point. It is never a player. */
    record Nearest(String kind, Point point) implements Target {
        @Override
        public String describe() {
            return "the " + kind + " near " + new At(point).describe();
        }
    }
}
