package dev.ninegrid.fx.draw;

/** Something that is drawn over the map and its units, and under their names. */
public interface MapOverlay {
    void draw(ShapeRenderer shapes, RenderState state);

    default void drawOnMinimap(ShapeRenderer shapes, RenderState state) {}
}
