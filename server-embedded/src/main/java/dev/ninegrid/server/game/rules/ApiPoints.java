package dev.ninegrid.server.game.rules;

import dev.ninegrid.api.Point;
import dev.ninegrid.world.Position;

/** Converts between the API's points, in tiles, and the engine's positions, in thousandths of a tile. */
public final class ApiPoints {
    private ApiPoints() {}

    /** Converts a point that a game has passed in, and rejects null. */
    public static Position toPosition(Point point) {
        ApiArguments.require(point, "A point");
        return Position.ofTiles(point.x(), point.y());
    }

    public static Point toPoint(Position position) {
        return new Point(position.tileX(), position.tileY());
    }
}
