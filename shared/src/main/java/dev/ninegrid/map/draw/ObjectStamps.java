package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Grid;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.Placement;
import dev.ninegrid.map.model.StyledText;
import dev.ninegrid.map.model.Tile;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/** The stamps of an object layer: its tile objects and texts. */
final class ObjectStamps implements Stamps {
    private final List<Stamp> stamps = new ArrayList<>();
    private final STRtree index = new STRtree();
    private boolean animated;
    private boolean hasText;
    private double longestSide;

    ObjectStamps(Layer.Objects layer, Grid grid) {
        List<MapObject> objects = new ArrayList<>(layer.objects());
        if (layer.topDown()) {
            objects.sort(Comparator.comparingDouble(MapObject::y));
        }
        for (MapObject object : objects) {
            Tile tile = object.tile();
            StyledText text = object.text();
            if (object.isDrawn() && tile != null) {
                addTile(object, tile, layer.header(), grid);
            } else if (object.isDrawn() && text != null) {
                addText(object, text, layer.header(), grid);
            }
        }
    }

    private void addTile(MapObject object, Tile tile, Layer.Header layer, Grid grid) {
        AffineTransform placement = Placement.ofObject(grid, object, tile);
        Rectangle2D box = Placement.bounds(tile, placement);
        double x = box.getX() + layer.offsetX();
        double y = box.getY() + layer.offsetY();
        double depth = y + box.getHeight() - (grid.hasDiamondCells() ? Placement.baseHeight(grid, box) / 2 : 0);
        add(new Stamp(TileLook.of(tile, placement, box, layer, object.opacity()), x, y, depth));
        animated |= tile.animation().moves();
    }

    /** As in Tiled, a layer's tint does not colour text. The box is of whole pixels, so a sprite of it is in place. */
    private void addText(MapObject object, StyledText text, Layer.Header layer, Grid grid) {
        var frame = new Rectangle2D.Double(0, 0, object.width(), object.height());
        var transform = AffineTransform.getTranslateInstance(layer.offsetX(), layer.offsetY());
        transform.concatenate(Placement.ofAnchor(grid, object));
        Rectangle2D box = transform.createTransformedShape(frame).getBounds();
        transform.preConcatenate(AffineTransform.getTranslateInstance(-box.getX(), -box.getY()));
        float opacity = (float) (layer.opacity() * object.opacity());
        var look = new TextLook(text, frame, transform, box.getWidth(), box.getHeight(), opacity);
        add(new Stamp(look, box.getX(), box.getY(), box.getMaxY()));
        hasText = true;
    }

    private void add(Stamp stamp) {
        double width = stamp.look().width();
        double height = stamp.look().height();
        index.insert(
                new Envelope(stamp.x() - 1, stamp.x() + width + 1, stamp.y() - 1, stamp.y() + height + 1),
                stamps.size());
        stamps.add(stamp);
        longestSide = Math.max(longestSide, Math.max(width, height));
    }

    @Override
    public void visit(Rectangle2D area, Consumer<Stamp> visitor) {
        List<?> found = index.query(new Envelope(area.getMinX(), area.getMaxX(), area.getMinY(), area.getMaxY()));
        found.stream()
                .mapToInt(Integer.class::cast)
                .sorted()
                .mapToObj(stamps::get)
                .filter(stamp -> stamp.meets(area))
                .forEachOrdered(visitor);
    }

    @Override
    public boolean isEmpty() {
        return stamps.isEmpty();
    }

    @Override
    public boolean isAnimated() {
        return animated;
    }

    @Override
    public boolean hasText() {
        return hasText;
    }

    @Override
    public double longestSide() {
        return longestSide;
    }
}
