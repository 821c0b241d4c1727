package dev.ninegrid.fx.audio;

import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Position;

/**
 * How a sound at some place is heard.
 *
 * @param gain from 0 to 1
 * @param pan negative for the left
 */
record StereoPlacement(double gain, double pan) {
    static final StereoPlacement CENTRE = new StereoPlacement(1, 0);

    private static final double FULL_VOLUME_TILES = 2;
    private static final double FULL_PAN_TILES = 10;

    /** A sound in one ear only is unpleasant on headphones. */
    private static final double MAX_PAN = 0.75;

    /** The pan follows the picture, so that it is right on isometric maps too. */
    static StereoPlacement of(Position source, Position listener, double rangeTiles, Projection projection) {
        double distance = (double) source.distanceTo(listener) / Position.PER_TILE;
        double near = Math.min(FULL_VOLUME_TILES, rangeTiles / 2);
        double closeness = Math.max(0, Math.min(1, (rangeTiles - distance) / (rangeTiles - near)));
        double tilesRight = (projection.pixelX(source) - projection.pixelX(listener)) / projection.tileWidth();
        return new StereoPlacement(
                closeness * closeness, MAX_PAN * Math.max(-1, Math.min(1, tilesRight / FULL_PAN_TILES)));
    }
}
