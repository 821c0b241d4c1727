package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Grid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the map view shows. It follows the player, and shows no ground on which a unit could stand unseen,
 * except in a survey, when it stands back to show the edge of the player's nine cells.
 */
final class Camera {
    /** Zooms in dots to a map pixel. Whole ones keep pixel art even. */
    private static final List<Double> STEPS = List.of(
            1 / 32.0, 1 / 16.0, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0,
            16.0, 24.0);

    /** How large a tile looks at first, and at most, in layout units. */
    private static final double USUAL_TILE = 44;

    private static final double LARGEST_TILE = 144;

    private static final double SURVEY_BORDER = 1.14;
    private static final double EASE_SECONDS = 0.07;

    /** How far from the middle the map's edge may push the player, as a share of the viewport. */
    private static final double MAX_OFF_CENTRE = 0.22;

    /** What a drawing has to show, and on how many dots. */
    record Shot(
            Projection projection,
            Bounds bounds,
            Grid grid,
            Position player,
            Cell centreCell,
            int width,
            int height,
            double density) {}

    private @Nullable Shot last;
    private double zoom;
    private Point2D centre = Point2D.ZERO;

    // A tile's size in layout units, which keeps its meaning on another map or screen. Null until the player zooms.
    private @Nullable Double chosenTile;
    private @Nullable Double chosenSurveyTile;

    private @Nullable Point2D draggedTo;
    private Point2D glide = Point2D.ZERO;
    private boolean startsGlide;
    private boolean surveying;
    private boolean leavingSurvey;

    void survey(boolean on) {
        leavingSurvey = surveying && !on;
        surveying = on;
        chosenSurveyTile = null;
        recentre();
    }

    void recentre() {
        draggedTo = null;
        startsGlide = true;
    }

    /** The next drawing does not glide from the last. */
    void cut() {
        last = null;
        draggedTo = null;
        glide = Point2D.ZERO;
    }

    /** Moves the map by some dots, and leaves it there. */
    void drag(double dotsX, double dotsY) {
        if (last != null) {
            draggedTo = (draggedTo == null ? centre : draggedTo).subtract(dotsX / zoom, dotsY / zoom);
            glide = Point2D.ZERO;
        }
    }

    void zoomIn() {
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

    void zoomOut() {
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

    void resetZoom() {
        chosenTile = null;
        chosenSurveyTile = null;
        startsGlide = true;
    }

    /** Moves on by some time. */
    Lens aim(Shot shot, double seconds) {
        double remaining = Math.exp(-seconds / EASE_SECONDS);
        double wanted = wantedZoom(shot);
        zoom = last == null ? wanted : wanted * Math.pow(zoom / wanted, remaining);
        if (Math.abs(zoom / wanted - 1) < 0.004) {
            zoom = wanted;
            leavingSurvey = false;
        }
        boolean keepsInReach = !surveying && !leavingSurvey;
        if (keepsInReach) {
            zoom = Math.max(zoom, zoomOfReach(shot));
        }

        Point2D target = target(shot, wanted);
        if (last != null && (startsGlide || (surveying && !last.centreCell().equals(shot.centreCell())))) {
            glide = centre.subtract(target);
        }
        startsGlide = false;
        glide = glide.magnitude() * zoom < 0.5 ? Point2D.ZERO : glide.multiply(remaining);
        centre = keepsInReach ? withinReach(shot, target.add(glide)) : target.add(glide);
        if (draggedTo != null) {
            draggedTo = centre.subtract(glide);
        }
        last = shot;
        return Lens.centredOn(
                shot.projection(), centre.getX(), centre.getY(), zoom, shot.width(), shot.height(), shot.density());
    }

    private void choose(Shot shot, double step) {
        double tile = step * Lens.tileSide(shot.projection()) / shot.density();
        if (surveying) {
            chosenSurveyTile = tile;
            startsGlide = true;
        } else {
            chosenTile = tile;
        }
    }

    private double wantedZoom(Shot shot) {
        double zoomPerUnit = shot.density() / Lens.tileSide(shot.projection());
        double usual = USUAL_TILE * zoomPerUnit >= 1
                ? Math.rint(USUAL_TILE * zoomPerUnit)
                : stepNear(USUAL_TILE * zoomPerUnit);
        double most = Math.max(usual, stepNear(LARGEST_TILE * zoomPerUnit));
        if (surveying) {
            double fit = Math.min(usual, zoomOfSurvey(shot));
            return chosenSurveyTile == null ? fit : clamp(stepNear(chosenSurveyTile * zoomPerUnit), fit / 2, most);
        }
        double wholeMap = Math.min(
                shot.width() / (double) shot.projection().pixelWidth(),
                shot.height() / (double) shot.projection().pixelHeight());
        double least = Math.max(zoomOfReach(shot), Math.min(usual, wholeMap));
        return clamp(chosenTile == null ? usual : stepNear(chosenTile * zoomPerUnit), least, most);
    }

    private Point2D target(Shot shot, double wantedZoom) {
        Projection projection = shot.projection();
        Point2D player = pixelOf(shot, shot.player());
        if (draggedTo != null) {
            return new Point2D(
                    clamp(draggedTo.getX(), 0, projection.pixelWidth()),
                    clamp(draggedTo.getY(), 0, projection.pixelHeight()));
        }
        if (surveying && wantedZoom <= zoomOfSurvey(shot)) {
            Bounds cell = shot.grid().boundsOf(shot.centreCell());
            return pixelOf(shot, new Position(cell.minX() + cell.width() / 2, cell.minY() + cell.height() / 2));
        }
        return new Point2D(
                follow(player.getX(), shot.width() / zoom, projection.pixelWidth()),
                follow(player.getY(), shot.height() / zoom, projection.pixelHeight()));
    }

    /** Stops at the map's edge, unless that would push the player under the panels at the window's. */
    private static double follow(double player, double viewport, double map) {
        double onMap = viewport >= map ? map / 2 : clamp(player, viewport / 2, map - viewport / 2);
        return clamp(onMap, player - viewport * MAX_OFF_CENTRE, player + viewport * MAX_OFF_CENTRE);
    }

    private Point2D withinReach(Shot shot, Point2D wantedCentre) {
        Position wanted = shot.projection().toWorld(wantedCentre.getX(), wantedCentre.getY());
        Point2D half = halfViewport(shot).multiply(1 / zoom);
        Bounds map = shot.bounds();
        int reach = shot.grid().sureReach();
        var allowed = new Position(
                withinReach(wanted.x(), shot.player().x(), reach, half.getX(), map.minX(), map.maxX()),
                withinReach(wanted.y(), shot.player().y(), reach, half.getY(), map.minY(), map.maxY()));
        return allowed.equals(wanted) ? wantedCentre : pixelOf(shot, allowed);
    }

    /** Nobody stands beyond the map, so a side on which the reach passes its edge has no limit. */
    private static int withinReach(int wanted, int player, int reach, double half, int mapMin, int mapMax) {
        int slack = (int) Math.max(0, reach - half);
        int least = player - reach <= mapMin ? Integer.MIN_VALUE : player - slack;
        int most = player + reach >= mapMax ? Integer.MAX_VALUE : player + slack;
        return Math.max(least, Math.min(most, wanted));
    }

    /** The zoom at which a viewport centred on the player just touches the reach. */
    private static double zoomOfReach(Shot shot) {
        Point2D half = halfViewport(shot);
        return Math.max(half.getX(), half.getY()) / shot.grid().sureReach();
    }

    /** How far the viewport's corners are from its middle along the world's axes, at a zoom of 1. */
    private static Point2D halfViewport(Shot shot) {
        Position middle = shot.projection().toWorld(0, 0);
        Position right = shot.projection().toWorld(shot.width() / 2.0 + 1, 0);
        Position below = shot.projection().toWorld(0, shot.height() / 2.0 + 1);
        return new Point2D(
                Math.abs(right.x() - middle.x()) + Math.abs(below.x() - middle.x()),
                Math.abs(right.y() - middle.y()) + Math.abs(below.y() - middle.y()));
    }

    private static double zoomOfSurvey(Shot shot) {
        int side = 3 * shot.grid().cellSize();
        List<Point2D> corners = Shape.rectangle(new Bounds(0, 0, side, side)).points().stream()
                .map(corner -> pixelOf(shot, corner))
                .toList();
        var xs = corners.stream().mapToDouble(Point2D::getX).summaryStatistics();
        var ys = corners.stream().mapToDouble(Point2D::getY).summaryStatistics();
        return Math.min(shot.width() / (xs.getMax() - xs.getMin()), shot.height() / (ys.getMax() - ys.getMin()))
                / SURVEY_BORDER;
    }

    private static Point2D pixelOf(Shot shot, Position position) {
        return new Point2D(shot.projection().pixelX(position), shot.projection().pixelY(position));
    }

    private static double stepNear(double zoom) {
        return STEPS.stream()
                .min(Comparator.comparingDouble(step -> Math.abs(Math.log(step / zoom))))
                .orElseThrow();
    }

    /** The lower limit wins where the two cross. */
    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }
}
