package dev.ninegrid.fx.workbench.overlay;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.async.BackgroundExecutors;
import dev.ninegrid.fx.draw.CanvasSurface;
import dev.ninegrid.fx.draw.ChunkLayer;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.LegendEntries;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** Shows the player's navmesh, the obstacles on it, the path that each unit is on, and how the server found the player's. */
public final class NavMeshOverlay extends ToolPanel {

    /** A longer search is drawn without the lines of sight from its roots, which would hide the map. */
    private static final int MAX_NODES_WITH_SIGHT_LINES = 120;

    /** More paths than this would be unreadable. */
    private static final int MAX_WALKS = 50;

    private record BakedMeshLayer(ChunkLayer picture, int polygons) {}

    private final Label polygonCount = legend(explain(LegendEntries.square("", Palette.SKY), Glossary.POLYGON));
    private final Label obstacleCount = legend(explain(LegendEntries.square("", Palette.RED), Glossary.OBSTACLE));
    private final Label pathLength = legend(LegendEntries.line("", Palette.GOLD, 4));
    private final Label searchSize = legend(explain(LegendEntries.line("", Palette.ORANGE, 2), Glossary.SEARCH_NODE));
    private final Label walks = legend(explain(LegendEntries.line("", Palette.TEXT, 2), Glossary.WAYPOINT));
    private final Executor worker = BackgroundExecutors.serial("ninegrid-navmesh");

    private final Supplier<GameData> game;
    private @Nullable GameMap map;
    private int radius;
    private @Nullable CompletableFuture<BakedMeshLayer> mesh;
    private @Nullable SearchTrace search;
    private double lastZoom;

    public NavMeshOverlay(Supplier<GameData> game) {
        super("navmesh-legend", WorkbenchTool.NAVMESH);
        this.game = game;
    }

    @Override
    public void onToggled(boolean on) {
        reset();
    }

    /** The mesh is baked when it is first drawn. */
    public void show(GameMap newMap) {
        map = newMap;
        dropMesh();
        reset();
    }

    private void dropMesh() {
        if (mesh != null) {
            mesh.cancel(false);
            mesh = null;
        }
    }

    public void show(SearchTrace trace) {
        search = trace;
        int undrawn = trace.expandedCount() - trace.expanded().size();
        searchSize.setText(
                undrawn > 0
                        ? tr(
                                "Nodes expanded: %,d (the first %,d are drawn)",
                                trace.expandedCount(), trace.expanded().size())
                        : tr("Nodes expanded: %,d", trace.expandedCount()));
        List<Position> path = pathOf(trace.start(), trace.corners());
        double length = 0;
        for (int i = 1; i < path.size(); i++) {
            length += path.get(i - 1).distanceTo(path.get(i));
        }
        double tiles = length / Position.PER_TILE;
        pathLength.setText(
                trace.partial()
                        ? tr("My last path: %.1f tiles, to the nearest point in reach", tiles)
                        : tr("My last path: %.1f tiles", tiles));
    }

    @Override
    public void reset() {
        search = null;
        searchSize.setText(tr("Click the ground to see the search"));
        pathLength.setText(tr("My last path"));
    }

    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {
        drawMesh(shapes);
        drawObstacles(shapes, state);
        if (search != null) {
            drawSearch(shapes, search);
        }
        List<Unit> walkers = state.view().units().stream()
                .filter(Unit::isMoving)
                .sorted(Comparator.comparingInt(
                        unit -> unit.position().distanceTo(state.own().unit().position())))
                .toList();
        walks.setText(
                walkers.size() > MAX_WALKS
                        ? tr("Waypoints sent so far, of the nearest %d", MAX_WALKS)
                        : tr("Waypoints sent so far"));
        for (Unit unit : walkers.subList(0, Math.min(walkers.size(), MAX_WALKS))) {
            Motion motion = Objects.requireNonNull(unit.motion());
            shapes.path(pathOf(state.positionOf(unit), motion.waypoints()), Palette.TEXT, 2);
            shapes.dot(motion.last(), 2, Palette.TEXT);
        }
    }

    private void drawMesh(ShapeRenderer shapes) {
        GameMap toBake = map;
        if (toBake != null && radius != playerRadiusOn(toBake)) {
            radius = playerRadiusOn(toBake);
            dropMesh();
        }
        if (mesh == null && toBake != null) {
            int wanted = radius;
            polygonCount.setText(tr("Baking the mesh…"));
            mesh = CompletableFuture.supplyAsync(() -> bake(toBake, wanted), worker);
        }
        if (mesh != null && mesh.isDone()) {
            BakedMeshLayer baked = mesh.join();
            Viewport viewport = shapes.viewport();
            // Once the zoom has settled, a texel is one device pixel, so the lines are sharp.
            double resolution =
                    viewport.zoom() == lastZoom ? viewport.zoom() : ChunkLayer.resolutionNear(viewport.zoom());
            lastZoom = viewport.zoom();
            baked.picture().update(viewport, resolution, 0);
            baked.picture().draw(new CanvasSurface(shapes.graphics()), viewport);
            polygonCount.setText(tr("Convex polygons: %,d", baked.polygons()));
        }
    }

    private int playerRadiusOn(GameMap shown) {
        int own = game.get().kind(Unit.PLAYER).radius();
        return own == 0 ? shown.unitRadius() : own;
    }

    /** Fills the ground that each obstacle keeps the player's centre from. One that is open gets only its outline. */
    private void drawObstacles(ShapeRenderer shapes, RenderState state) {
        GameData data = game.get();
        int blocking = 0;
        for (Unit unit : state.view().units()) {
            Bounds box = data.kind(unit.kind()).boxAt(state.positionOf(unit));
            if (box != null && data.obstacleOf(unit) == null) {
                shapes.outline(box, Palette.faded(Palette.TEXT, 0.7), 1);
            } else if (box != null) {
                blocking++;
                shapes.fill(NavMesh.obstacleOutline(box, radius).points(), Palette.faded(Palette.RED, 0.45));
                shapes.outline(box, Palette.RED, 2);
            }
        }
        WorkbenchControls.show(obstacleCount, data.hasObstacles());
        obstacleCount.setText(tr("Obstacles in view: %,d", blocking));
    }

    private BakedMeshLayer bake(GameMap toBake, int unitRadius) {
        var source = new NavMeshChunkSource(toBake, unitRadius);
        return new BakedMeshLayer(new ChunkLayer(source, worker), source.polygonCount());
    }

    private static void drawSearch(ShapeRenderer shapes, SearchTrace trace) {
        for (SearchTrace.SearchNode node : trace.expanded()) {
            if (trace.expanded().size() <= MAX_NODES_WITH_SIGHT_LINES) {
                shapes.path(List.of(node.left(), node.root(), node.right()), Palette.faded(Palette.ORANGE, 0.3), 1);
            }
            shapes.line(node.left(), node.right(), Palette.ORANGE, 2);
        }
        List<Position> path = pathOf(trace.start(), trace.corners());
        shapes.path(path, Palette.faded(Palette.NIGHT, 0.7), 6);
        shapes.path(path, Palette.GOLD, 4);
        path.forEach(corner -> shapes.dot(corner, 3, Palette.GOLD));
    }

    private static List<Position> pathOf(Position start, List<Position> corners) {
        var path = new ArrayList<Position>(corners.size() + 1);
        path.add(start);
        path.addAll(corners);
        return path;
    }
}
