package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.draw.DrawItem;
import dev.ninegrid.map.draw.LayerDrawList;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the portal whose picture a player has clicked on. It needs only the map that clients get, which has no hidden
 * portals.
 */
@Internal
public final class PortalHitTester {
    /** An image that is more than this many times as wide as its portal is a building or a floor, not a door. */
    private static final int WIDEST_PICTURE = 3;

    /** How far up a wall a door may be drawn, in tile widths. */
    private static final int DOOR_HEIGHT = 2;

    /** How tall an arch made of tiles may be, in tile widths. */
    private static final int ARCH_HEIGHT = 3;

    private final Projection projection;
    private final Rectangle picture;
    private final List<PortalBox> portals;
    private final List<LayerDrawList> objectLayers = new ArrayList<>();
    private final List<LayerDrawList> standingTileLayers = new ArrayList<>();

    /** @param box in the pixels of the projection */
    private record PortalBox(Shape area, Rectangle2D box) {}

    public PortalHitTester(GameMap map) {
        TileMap model = map.model();
        projection = map.projection();
        picture = model.picture();
        portals = map.portals().stream()
                .map(portal -> new PortalBox(portal.area(), boxOf(portal.area())))
                .toList();
        for (int index = 0; index < model.layers().size() && !portals.isEmpty(); index++) {
            Layer layer = model.layers().get(index);
            MapPainter.Band band = map.band(index);
            if (band != null && layer instanceof Layer.Objects) {
                objectLayers.add(LayerDrawList.of(layer, model.grid()));
            } else if (band != null && band != MapPainter.Band.GROUND && layer instanceof Layer.Tiles) {
                standingTileLayers.add(LayerDrawList.of(layer, model.grid()));
            }
        }
    }

    private Rectangle2D boxOf(Shape area) {
        Position first = area.points().get(0);
        var box = new Rectangle2D.Double(projection.pixelX(first), projection.pixelY(first), 0, 0);
        area.points().forEach(point -> box.add(projection.pixelX(point), projection.pixelY(point)));
        if (area instanceof Shape.Polyline) {
            box.setRect(
                    box.x - projection.tileWidth() / 2.0,
                    box.y - projection.tileHeight() / 2.0,
                    box.width + projection.tileWidth(),
                    box.height + projection.tileHeight());
        }
        return box;
    }

    /**
     * The area of the portal that a click means: on the portal itself, on a picture that stands on it or covers it,
     * on an arch of tiles, or on the wall just above it.
     *
     * @param click the ground under the pointer
     * @param onWall whether no unit can stand there
     */
    public Optional<Shape> portalAt(Position click, boolean onWall) {
        double x = projection.pixelX(click);
        double y = projection.pixelY(click);
        List<Rectangle2D> pictures = picturesAt(x, y);
        return portals.stream()
                .filter(portal -> new Footprint(portal.area()).contains(click))
                .findFirst()
                .or(() -> portals.stream()
                        .filter(portal -> pictures.stream().anyMatch(drawn -> belongsTo(drawn, portal.box(), y))
                                || isUnderTiles(x, y, portal.box())
                                || (onWall && isAbove(x, y, portal.box(), DOOR_HEIGHT)))
                        .min(Comparator.comparingDouble(portal -> Math.hypot(
                                portal.box().getCenterX() - x, portal.box().getCenterY() - y))))
                .map(PortalBox::area);
    }

    /** Tests whole bounding boxes and not pixels, since the middle of an arch is transparent. */
    private List<Rectangle2D> picturesAt(double x, double y) {
        var pixel = new Rectangle2D.Double(x + picture.x, y + picture.y, 0, 0);
        var found = new ArrayList<Rectangle2D>();
        objectLayers.forEach(layer -> layer.visit(pixel, item -> found.add(boxOf(item))));
        standingTileLayers.forEach(layer -> layer.visit(pixel, item -> {
            if (item.appearance().height() > projection.tileHeight()) {
                found.add(boxOf(item));
            }
        }));
        return found;
    }

    private Rectangle2D boxOf(DrawItem item) {
        return new Rectangle2D.Double(
                item.x() - picture.x,
                item.y() - picture.y,
                item.appearance().width(),
                item.appearance().height());
    }

    /** A picture whose foot is in front of the portal counts only from the portal upward. */
    private boolean belongsTo(Rectangle2D drawn, Rectangle2D portal, double clickY) {
        double foot = drawn.getMaxY();
        double slack = projection.tileHeight() / 2.0;
        boolean standsOn = foot >= portal.getMinY() - slack && foot <= portal.getMaxY() + slack;
        boolean covers = drawn.contains(portal.getCenterX(), portal.getCenterY()) && clickY <= portal.getMaxY();
        return drawn.getWidth() <= WIDEST_PICTURE * Math.max(portal.getWidth(), projection.tileWidth())
                && drawn.getMinX() < portal.getCenterX()
                && portal.getCenterX() < drawn.getMaxX()
                && (standsOn || covers);
    }

    /** The middle of an arch may have no tile, so a tile higher up counts too. */
    private boolean isUnderTiles(double x, double y, Rectangle2D portal) {
        if (!isAbove(x, y, portal, ARCH_HEIGHT)) {
            return false;
        }
        double top = portal.getMinY() - ARCH_HEIGHT * projection.tileWidth();
        var column = new Rectangle2D.Double(x + picture.x, top + 1 + picture.y, 0, Math.max(0, y - top - 1));
        var found = new ArrayList<DrawItem>();
        standingTileLayers.forEach(layer -> layer.visit(column, found::add));
        return found.stream().anyMatch(item -> item.appearance().height() <= projection.tileHeight());
    }

    private boolean isAbove(double x, double y, Rectangle2D portal, int tiles) {
        return x >= portal.getMinX()
                && x <= portal.getMaxX()
                && y <= portal.getCenterY()
                && y >= portal.getMinY() - tiles * projection.tileWidth();
    }
}
