package dev.ninegrid.fx.quest;

import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.fx.async.BackgroundExecutors;
import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Position;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineJoin;

/** Draws a marker over each quest's goal, an arrow beside the player to the followed one, and the goals on the minimap. */
public final class QuestOverlay implements MapOverlay {
    // Lengths are in layout units. A marker's lowest point is at 0, 0, and the arrow points along the x axis.
    private static final List<Outline> GOAL_MARKER = List.of(Outline.of(-8, -13, 8, -13, 0, 0));
    private static final List<Outline> OFFER_MARKER =
            List.of(Outline.of(-4, -25, 4, -25, 2.5, -9, -2.5, -9), Outline.of(-2.5, -5, 2.5, -5, 2.5, 0, -2.5, 0));
    private static final List<Outline> ARROW = List.of(Outline.of(11, 0, -8, -9, -3, 0, -8, 9));

    private static final double ARROW_ORBIT = 76;

    /** The arrow fades out over this distance as the goal nears its orbit, where it would cover the marker. */
    private static final double ARROW_FADE = 20;

    /** The orbit is centred on the body, and not on the feet. */
    private static final double BODY_HEIGHT = 22;

    private static final double MARKER_MARGIN = 40;
    private static final double LARGE_MAP_SIDE = 300;
    private static final double BOB_HEIGHT = 2.5;
    private static final double BOB_SECONDS = 1.2;

    private final QuestSelection selection;
    private final IntFunction<Optional<Point2D>> aboveLabel;
    private final Supplier<Optional<NavMesh>> navMesh;
    private final QuestRoute route = new QuestRoute(BackgroundExecutors.serial("ninegrid-quest-route"));

    private record Outline(List<Point2D> corners) {
        static Outline of(double... coordinates) {
            return new Outline(Stream.iterate(0, index -> index < coordinates.length, index -> index + 2)
                    .map(index -> new Point2D(coordinates[index], coordinates[index + 1]))
                    .toList());
        }
    }

    /**
     * @param aboveLabel gives the point above a unit's name and bars, in device pixels, if the unit is on screen
     * @param navMesh gives the current map's mesh; without one, the arrow points straight at the goal
     */
    public QuestOverlay(
            QuestSelection selection, IntFunction<Optional<Point2D>> aboveLabel, Supplier<Optional<NavMesh>> navMesh) {
        this.navMesh = navMesh;
        this.selection = selection;
        this.aboveLabel = aboveLabel;
    }

    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {
        List<QuestEntry> quests = state.view().quests();
        if (quests.isEmpty()) {
            return;
        }
        Optional<QuestEntry> followed = selection.followed(quests);
        // A unit that is the goal of several quests gets one marker. A portal is marked only for the followed quest.
        var marked = new HashSet<Object>();
        Stream.concat(
                        followed.stream(),
                        quests.stream().filter(quest -> quest.map().isEmpty()))
                .filter(quest -> marked.add(quest.unit() != 0 ? quest.unit() : quest.goal()))
                .forEach(quest -> drawMarker(shapes, state, quest, followed.equals(Optional.of(quest))));
        followed.flatMap(quest -> goalOf(quest, state)).ifPresent(goal -> drawArrow(shapes, state, goal));
    }

    private static Optional<Position> goalOf(QuestEntry quest, RenderState state) {
        return state.view().unit(quest.unit()).map(state::positionOf).or(quest::goal);
    }

    private void drawMarker(ShapeRenderer shapes, RenderState state, QuestEntry quest, boolean followed) {
        Viewport viewport = shapes.viewport();
        Optional<Point2D> anchor = quest.unit() != 0
                ? aboveLabel.apply(quest.unit())
                : quest.goal().map(goal -> onScreen(goal, viewport));
        double lift = BOB_HEIGHT * (2 + Math.sin(state.nanos() / 1e9 / BOB_SECONDS * 2 * Math.PI));
        anchor.filter(point -> viewport.shows(point.getX(), point.getY(), MARKER_MARGIN * viewport.density()))
                .ifPresent(point -> fill(
                        shapes,
                        quest.offer() && quest.map().isEmpty() ? OFFER_MARKER : GOAL_MARKER,
                        point.subtract(0, Math.rint(lift * viewport.density())),
                        new Point2D(1, 0),
                        followed || quest.offer() ? Palette.GOLD : Palette.TEXT));
    }

    private void drawArrow(ShapeRenderer shapes, RenderState state, Position goal) {
        Viewport viewport = shapes.viewport();
        Point2D feet = onScreen(state.ownPosition(), viewport);
        Point2D toGoal = onScreen(goal, viewport).subtract(feet);
        double opacity =
                Math.min(1, (toGoal.magnitude() / viewport.density() - ARROW_ORBIT - MARKER_MARGIN) / ARROW_FADE);
        if (opacity > 0) {
            Position waypoint = navMesh.get()
                    .map(mesh -> route.nextWaypoint(mesh, state.ownPosition(), goal, state.nanos()))
                    .orElse(goal);
            Point2D direction = onScreen(waypoint, viewport).subtract(feet).normalize();
            Point2D offset = direction.multiply(ARROW_ORBIT).subtract(0, BODY_HEIGHT);
            fill(
                    shapes,
                    ARROW,
                    feet.add(offset.multiply(viewport.density())),
                    direction,
                    Palette.faded(Palette.GOLD, opacity));
        }
    }

    @Override
    public void drawOnMinimap(ShapeRenderer shapes, RenderState state) {
        List<QuestEntry> quests = state.view().quests();
        Optional<QuestEntry> followed = selection.followed(quests);
        Stream.concat(
                        quests.stream().filter(quest -> quest.map().isEmpty() && !followed.equals(Optional.of(quest))),
                        followed.stream())
                .forEach(quest -> goalOf(quest, state).ifPresent(goal -> drawOnMinimap(shapes, quest, goal, followed)));
    }

    private static void drawOnMinimap(
            ShapeRenderer shapes, QuestEntry quest, Position goal, Optional<QuestEntry> followed) {
        Viewport viewport = shapes.viewport();
        double scale = Math.max(viewport.width(), viewport.height()) / viewport.density() < LARGE_MAP_SIDE ? 0.5 : 0.8;
        fill(
                shapes,
                quest.offer() && quest.map().isEmpty() ? OFFER_MARKER : GOAL_MARKER,
                onScreen(goal, viewport).subtract(0, 6 * scale * viewport.density()),
                new Point2D(scale, 0),
                followed.equals(Optional.of(quest)) || quest.offer() ? Palette.GOLD : Palette.TEXT);
    }

    private static Point2D onScreen(Position position, Viewport viewport) {
        return new Point2D(viewport.x(position), viewport.y(position));
    }

    /** @param xAxis where the shape's x axis points; its length scales the shape */
    private static void fill(ShapeRenderer shapes, List<Outline> shape, Point2D origin, Point2D xAxis, Color color) {
        GraphicsContext graphics = shapes.graphics();
        double density = shapes.viewport().density();
        Point2D across = xAxis.multiply(density);
        graphics.setStroke(Palette.faded(Palette.NIGHT, color.getOpacity()));
        graphics.setLineWidth(3 * density);
        graphics.setLineJoin(StrokeLineJoin.ROUND);
        graphics.setFill(color);
        for (Outline outline : shape) {
            double[] xs = outline.corners().stream()
                    .mapToDouble(
                            corner -> origin.getX() + corner.getX() * across.getX() - corner.getY() * across.getY())
                    .toArray();
            double[] ys = outline.corners().stream()
                    .mapToDouble(
                            corner -> origin.getY() + corner.getX() * across.getY() + corner.getY() * across.getX())
                    .toArray();
            graphics.strokePolygon(xs, ys, xs.length);
            graphics.fillPolygon(xs, ys, xs.length);
        }
    }
}
