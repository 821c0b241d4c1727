package dev.ninegrid.map.model;

import java.awt.geom.Point2D;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object of an object layer, or a tile's collision shape, with its template applied. Its id is 0 if it has none. */
public record MapObject(
        int id,
        String name,
        String type,
        ShapeType shapeType,
        double x,
        double y,
        double width,
        double height,
        double rotationDegrees,
        List<Point2D> points,
        @Nullable Tile tile,
        int flips,
        @Nullable StyledText text,
        boolean visible,
        double opacity,
        CustomProperties properties) {

    public enum ShapeType {
        RECTANGLE,
        ELLIPSE,
        CAPSULE,
        POINT,
        POLYGON,
        POLYLINE,
        TEXT
    }

    /** Whether it shows a tile or text. Plain shapes are visible only in the editor. */
    public boolean isDrawn() {
        boolean showsText =
                text != null && !text.content().isBlank() && text.colour() >>> 24 != 0 && width > 0 && height > 0;
        return visible && opacity > 0 && (tile != null || showsText);
    }
}
