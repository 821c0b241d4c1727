package dev.ninegrid.fx.draw;

/** Something that is drawn over the map, its units and its tint, and under their names. */
public interface MapOverlay {
    void draw(ShapeRenderer shapes, RenderState state);

    /** Called for the minimap and for the large map. */
    default void drawOnMinimap(ShapeRenderer shapes, RenderState state) {}
}
