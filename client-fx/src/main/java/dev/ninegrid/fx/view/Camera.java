package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * Computes the viewport for each render pass. It follows the player, and never shows ground on which a unit could stand
 * outside their area of interest. The exception is the AOI overview, which zooms out to show all nine cells, or the whole
 * map if that is smaller.
 */
public final class Camera {
    /** The zoom steps, in device pixels per map pixel. Integer zooms keep pixel art even. */
    private static final List<Double> STEPS = List.of(
            1 / 32.0, 1 / 16.0, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0,
            16.0, 24.0);

    /** A tile's default and maximum size on screen, in layout units. */
    private static final double DEFAULT_TILE = 44;

    private static final double MAX_TILE = 144;

    private static final double OVERVIEW_BORDER = 1.08;
    private static final double EASE_SECONDS = 0.07;

    /**
     * How far the player may be from the centre when the camera stops at the map's edge, as a fraction of the viewport.
     */
    private static final double MAX_OFF_CENTRE = 0.22;

    /** What one render pass has to show. The width and height are in device pixels. */
    record CameraInput(
            Projection projection,
            Bounds bounds,
            CellGrid grid,
            Position player,
            Cell centreCell,
            int width,
            int height,
            double density) {}

    private @Nullable CameraInput last;
    private double zoom;
    private Point2D centre = Point2D.ZERO;

    // The chosen zoom, as a tile's size in layout units so that it suits any map or screen. Null by default.
    private @Nullable Double chosenTile;
    private @Nullable Double chosenOverviewTile;

    private @Nullable Point2D draggedTo;
    private Point2D easingOffset = Point2D.ZERO;
    private boolean startsEasing;
    private boolean centred;
    private boolean aoiOverview;
    private boolean leavingOverview;

    /** Zooms out to show the edge of the player's nine cells, or back in. */
    public void setAoiOverview(boolean on) {
        leavingOverview = aoiOverview && !on;
        aoiOverview = on;
        chosenOverviewTile = null;
        recentre();
    }

    /** Keeps the player in the middle even at the map's edge, as while a panel covers one side of the view. */
    public void setCentred(boolean on) {
        startsEasing |= centred != on;
        centred = on;
    }

    public void recentre() {
        draggedTo = null;
        startsEasing = true;
    }

    /** Makes the next update jump to its target instead of easing from the last position. */
    void reset() {
        last = null;
        draggedTo = null;
        easingOffset = Point2D.ZERO;
    }

    /** Pans by a number of device pixels, and stops following the player. */
    void drag(double deviceX, double deviceY) {
        if (last != null) {
            draggedTo = (draggedTo == null ? centre : draggedTo).subtract(deviceX / zoom, deviceY / zoom);
            easingOffset = Point2D.ZERO;
        }
    }

    public void zoomIn() {
        if (last != null) {
            double now = wantedZoom(last);
            choose(
                    last,
                    STEPS.stream()
                            .filter(step -> step > now * 1.05)
                            .reduce(Math::min)
                            .orElse(now));
        }
    }

    public void zoomOut() {
        if (last != null) {
            double now = wantedZoom(last);
            choose(
                    last,
                    STEPS.stream()
                            .filter(step -> step < now / 1.05)
                            .reduce(Math::max)
                            .orElse(now));
        }
    }

    public void resetZoom() {
        chosenTile = null;
        chosenOverviewTile = null;
        startsEasing = true;
    }

    /** Advances the easing by the elapsed time, and returns the viewport. */
    Viewport update(CameraInput input, double seconds) {
        double remaining = Math.exp(-seconds / EASE_SECONDS);
        double wanted = wantedZoom(input);
        zoom = last == null ? wanted : wanted * Math.pow(zoom / wanted, remaining);
        if (Math.abs(zoom / wanted - 1) < 0.004) {
            zoom = wanted;
            leavingOverview = false;
        }
        boolean keepsInReach = !aoiOverview && !leavingOverview;
        if (keepsInReach) {
            zoom = Math.max(zoom, zoomOfReach(input));
        }

        Point2D target = target(input, wanted);
        if (last != null && (startsEasing || (aoiOverview && !last.centreCell().equals(input.centreCell())))) {
            easingOffset = centre.subtract(target);
        }
        startsEasing = false;
        easingOffset = easingOffset.magnitude() * zoom < 0.5 ? Point2D.ZERO : easingOffset.multiply(remaining);
        centre = keepsInReach ? withinReach(input, target.add(easingOffset)) : target.add(easingOffset);
        if (draggedTo != null) {
            draggedTo = centre.subtract(easingOffset);
        }
        last = input;
        return Viewport.centredOn(
                input.projection(), centre.getX(), centre.getY(), zoom, input.width(), input.height(), input.density());
    }

    private void choose(CameraInput input, double step) {
        double tile = step * Viewport.tileSide(input.projection()) / input.density();
        if (aoiOverview) {
            chosenOverviewTile = tile;
            startsEasing = true;
        } else {
            chosenTile = tile;
        }
    }

    private double wantedZoom(CameraInput input) {
        double zoomPerUnit = input.density() / Viewport.tileSide(input.projection());
        double preferred = DEFAULT_TILE * zoomPerUnit >= 1
                ? Math.rint(DEFAULT_TILE * zoomPerUnit)
                : stepNear(DEFAULT_TILE * zoomPerUnit);
        double max = Math.max(preferred, stepNear(MAX_TILE * zoomPerUnit));
        if (aoiOverview) {
            double fit = Math.min(preferred, zoomToFit(input, overviewArea(input)));
            double min = Math.min(fit, zoomToFit(input, nineCells(input))) / 2;
            return chosenOverviewTile == null ? fit : clamp(stepNear(chosenOverviewTile * zoomPerUnit), min, max);
        }
        double wholeMap = Math.min(
                input.width() / (double) input.projection().pixelWidth(),
                input.height() / (double) input.projection().pixelHeight());
        double min = Math.max(zoomOfReach(input), Math.min(preferred, wholeMap));
        return clamp(chosenTile == null ? preferred : stepNear(chosenTile * zoomPerUnit), min, max);
    }

    private Point2D target(CameraInput input, double wantedZoom) {
        Projection projection = input.projection();
        Point2D player = pixelOf(input, input.player());
        if (draggedTo != null) {
            return new Point2D(
                    clamp(draggedTo.getX(), 0, projection.pixelWidth()),
                    clamp(draggedTo.getY(), 0, projection.pixelHeight()));
        }
        if (aoiOverview && wantedZoom <= zoomToFit(input, overviewArea(input))) {
            Bounds area = overviewArea(input);
            return pixelOf(input, new Position(area.minX() + area.width() / 2, area.minY() + area.height() / 2));
        }
        return new Point2D(
                follow(player.getX(), input.width() / zoom, projection.pixelWidth()),
                follow(player.getY(), input.height() / zoom, projection.pixelHeight()));
    }

    /** Stops at the map's edge, unless that would put the player under the panels at the window's edge. */
    private double follow(double player, double viewport, double map) {
        double onMap = viewport >= map ? map / 2 : clamp(player, viewport / 2, map - viewport / 2);
        return centred ? player : clamp(onMap, player - viewport * MAX_OFF_CENTRE, player + viewport * MAX_OFF_CENTRE);
    }

    private Point2D withinReach(CameraInput input, Point2D wantedCentre) {
        Position wanted = input.projection().toWorld(wantedCentre.getX(), wantedCentre.getY());
        Point2D half = halfViewport(input).multiply(1 / zoom);
        Bounds map = input.bounds();
        int reach = input.grid().guaranteedViewRange();
        var allowed = new Position(
                withinReach(wanted.x(), input.player().x(), reach, half.getX(), map.minX(), map.maxX()),
                withinReach(wanted.y(), input.player().y(), reach, half.getY(), map.minY(), map.maxY()));
        return allowed.equals(wanted) ? wantedCentre : pixelOf(input, allowed);
    }

    /** No unit stands outside the map, so there is no limit on a side where the AOI reaches past the map's edge. */
    private static int withinReach(int wanted, int player, int reach, double half, int mapMin, int mapMax) {
        int slack = (int) Math.max(0, reach - half);
        int min = player - reach <= mapMin ? Integer.MIN_VALUE : player - slack;
        int max = player + reach >= mapMax ? Integer.MAX_VALUE : player + slack;
        return Math.max(min, Math.min(max, wanted));
    }

    /** The zoom at which a viewport centred on the player just fits within the distance that the AOI always covers. */
    private static double zoomOfReach(CameraInput input) {
        Point2D half = halfViewport(input);
        return Math.max(half.getX(), half.getY()) / input.grid().guaranteedViewRange();
    }

    /** How far the viewport's corners are from its middle along the world's axes, at a zoom of 1. */
    private static Point2D halfViewport(CameraInput input) {
        Position middle = input.projection().toWorld(0, 0);
        Position right = input.projection().toWorld(input.width() / 2.0 + 1, 0);
        Position below = input.projection().toWorld(0, input.height() / 2.0 + 1);
        return new Point2D(
                Math.abs(right.x() - middle.x()) + Math.abs(below.x() - middle.x()),
                Math.abs(right.y() - middle.y()) + Math.abs(below.y() - middle.y()));
    }

    private static Bounds nineCells(CameraInput input) {
        Bounds cell = input.grid().boundsOf(input.centreCell());
        int size = cell.width();
        return new Bounds(cell.minX() - size, cell.minY() - size, cell.maxX() + size, cell.maxY() + size);
    }

    /** The nine cells, or the map along an axis on which it is shorter. Its size does not change as the player walks. */
    private static Bounds overviewArea(CameraInput input) {
        Bounds cells = nineCells(input);
        Bounds across = input.bounds().width() < cells.width() ? input.bounds() : cells;
        Bounds down = input.bounds().height() < cells.height() ? input.bounds() : cells;
        return new Bounds(across.minX(), down.minY(), across.maxX(), down.maxY());
    }

    private static double zoomToFit(CameraInput input, Bounds area) {
        // Measured at the origin, so that rounding gives the same zoom in every cell.
        List<Point2D> corners = Shape.rectangle(new Bounds(0, 0, area.width(), area.height())).points().stream()
                .map(corner -> pixelOf(input, corner))
                .toList();
        var xs = corners.stream().mapToDouble(Point2D::getX).summaryStatistics();
        var ys = corners.stream().mapToDouble(Point2D::getY).summaryStatistics();
        return Math.min(input.width() / (xs.getMax() - xs.getMin()), input.height() / (ys.getMax() - ys.getMin()))
                / OVERVIEW_BORDER;
    }

    private static Point2D pixelOf(CameraInput input, Position position) {
        return new Point2D(
                input.projection().pixelX(position), input.projection().pixelY(position));
    }

    private static double stepNear(double zoom) {
        return STEPS.stream()
                .min(Comparator.comparingDouble(step -> Math.abs(Math.log(step / zoom))))
                .orElseThrow();
    }

    /** The minimum wins if it is greater than the maximum. */
    private static double clamp(double value, double min, double max) {
        return Math.max(min, Math.min(max, value));
    }
}
