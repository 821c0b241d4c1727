package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.StyledText;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.map.model.TilePlacement;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/** The draw items of an object layer: its tile objects and texts. */
final class ObjectLayerDrawList implements LayerDrawList {
    private final List<DrawItem> items = new ArrayList<>();
    private final STRtree index = new STRtree();
    private boolean animated;
    private boolean hasText;
    private double longestSide;

    ObjectLayerDrawList(Layer.Objects layer, TileGrid grid) {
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

    private void addTile(MapObject object, Tile tile, Layer.Header layer, TileGrid grid) {
        AffineTransform placement = TilePlacement.ofObject(grid, object, tile);
        Rectangle2D box = TilePlacement.bounds(tile, placement);
        double x = box.getX() + layer.offsetX();
        double y = box.getY() + layer.offsetY();
        double depth = y + box.getHeight() - (grid.hasDiamondCells() ? TilePlacement.baseHeight(grid, box) / 2 : 0);
        add(new DrawItem(TileAppearance.of(tile, placement, box, layer, object.opacity()), x, y, depth));
        animated |= tile.animation().isAnimated();
    }

    /**
     * As in Tiled, a layer's tint does not apply to text. The box is aligned to whole pixels, so a sprite of it lands
     * in the same place.
     */
    private void addText(MapObject object, StyledText text, Layer.Header layer, TileGrid grid) {
        var frame = new Rectangle2D.Double(0, 0, object.width(), object.height());
        var transform = AffineTransform.getTranslateInstance(layer.offsetX(), layer.offsetY());
        transform.concatenate(TilePlacement.ofAnchor(grid, object));
        Rectangle2D box = transform.createTransformedShape(frame).getBounds();
        transform.preConcatenate(AffineTransform.getTranslateInstance(-box.getX(), -box.getY()));
        float opacity = (float) (layer.opacity() * object.opacity());
        var look = new TextAppearance(text, frame, transform, box.getWidth(), box.getHeight(), opacity);
        add(new DrawItem(look, box.getX(), box.getY(), box.getMaxY()));
        hasText = true;
    }

    private void add(DrawItem item) {
        double width = item.appearance().width();
        double height = item.appearance().height();
        index.insert(
                new Envelope(item.x() - 1, item.x() + width + 1, item.y() - 1, item.y() + height + 1), items.size());
        items.add(item);
        longestSide = Math.max(longestSide, Math.max(width, height));
    }

    @Override
    public void visit(Rectangle2D area, Consumer<DrawItem> visitor) {
        List<?> found = index.query(new Envelope(area.getMinX(), area.getMaxX(), area.getMinY(), area.getMaxY()));
        found.stream()
                .mapToInt(Integer.class::cast)
                .sorted()
                .mapToObj(items::get)
                .filter(item -> item.intersects(area))
                .forEachOrdered(visitor);
    }

    @Override
    public boolean isEmpty() {
        return items.isEmpty();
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
