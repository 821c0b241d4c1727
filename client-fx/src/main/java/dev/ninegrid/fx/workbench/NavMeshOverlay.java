package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.draw.ChunkLayer;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Workers;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.map.GameMap;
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
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** Shows the navmesh, the path that each unit is on, and how the server found the player's. */
final class NavMeshOverlay extends Panel {

    /** A longer search is drawn without the lines of sight from its roots, which would hide the map. */
    private static final int MAX_NODES_WITH_SIGHT_LINES = 120;

    /** Any more would be a blot. */
    private static final int MAX_WALKS = 50;

    private record Mesh(ChunkLayer picture, int polygons) {}

    private final Label polygonCount = legend(Swatches.square("", Palette.SKY));
    private final Label pathLength = legend(Swatches.line("", Palette.GOLD, 4));
    private final Label searchSize = legend(Swatches.line("", Palette.ORANGE, 2));
    private final Label walks = legend(Swatches.line("", Palette.TEXT, 2));
    private final Executor worker = Workers.serial("ninegrid-navmesh");

    private @Nullable GameMap map;
    private @Nullable CompletableFuture<Mesh> mesh;
    private @Nullable SearchTrace search;
    private double lastZoom;

    NavMeshOverlay() {
        super("navmesh-legend", Tool.NAVMESH);
    }

    @Override
    void switched(boolean on) {
        startOver();
    }

    /** The mesh is baked when it is first drawn. */
    void show(GameMap newMap) {
        map = newMap;
        if (mesh != null) {
            mesh.cancel(false);
            mesh = null;
        }
        startOver();
    }

    void show(SearchTrace trace) {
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
    void startOver() {
        search = null;
        searchSize.setText(tr("Click the ground to see the search"));
        pathLength.setText(tr("My last path"));
    }

    @Override
    public void draw(Pen pen, Moment moment) {
        drawMesh(pen);
        if (search != null) {
            drawSearch(pen, search);
        }
        List<Unit> walkers = moment.view().units().stream()
                .filter(Unit::isMoving)
                .sorted(Comparator.comparingInt(
                        unit -> unit.position().distanceTo(moment.own().unit().position())))
                .toList();
        walks.setText(
                walkers.size() > MAX_WALKS
                        ? tr("Waypoints sent so far, of the nearest %d", MAX_WALKS)
                        : tr("Waypoints sent so far"));
        for (Unit unit : walkers.subList(0, Math.min(walkers.size(), MAX_WALKS))) {
            Motion motion = Objects.requireNonNull(unit.motion());
            pen.path(pathOf(moment.placeOf(unit), motion.waypoints()), Palette.TEXT, 2);
            pen.dot(motion.last(), 2, Palette.TEXT);
        }
    }

    private void drawMesh(Pen pen) {
        GameMap toBake = map;
        if (mesh == null && toBake != null) {
            polygonCount.setText(tr("Baking the mesh…"));
            mesh = CompletableFuture.supplyAsync(() -> bake(toBake), worker);
        }
        if (mesh != null && mesh.isDone()) {
            Mesh baked = mesh.join();
            Lens lens = pen.lens();
            // Once the zoom has settled, a texel is a dot, and the lines are sharp.
            double resolution = lens.zoom() == lastZoom ? lens.zoom() : ChunkLayer.resolutionNear(lens.zoom());
            lastZoom = lens.zoom();
            baked.picture().update(lens, resolution, 0);
            baked.picture().draw(pen.graphics(), lens);
            polygonCount.setText(tr("Convex polygons: %,d", baked.polygons()));
        }
    }

    private Mesh bake(GameMap toBake) {
        var source = new MeshSource(toBake);
        return new Mesh(new ChunkLayer(source, worker), source.polygonCount());
    }

    private static void drawSearch(Pen pen, SearchTrace trace) {
        for (SearchTrace.Node node : trace.expanded()) {
            if (trace.expanded().size() <= MAX_NODES_WITH_SIGHT_LINES) {
                pen.path(List.of(node.left(), node.root(), node.right()), Palette.faded(Palette.ORANGE, 0.3), 1);
            }
            pen.line(node.left(), node.right(), Palette.ORANGE, 2);
        }
        List<Position> path = pathOf(trace.start(), trace.corners());
        pen.path(path, Palette.faded(Palette.NIGHT, 0.7), 6);
        pen.path(path, Palette.GOLD, 4);
        path.forEach(corner -> pen.dot(corner, 3, Palette.GOLD));
    }

    private static List<Position> pathOf(Position start, List<Position> corners) {
        var path = new ArrayList<Position>(corners.size() + 1);
        path.add(start);
        path.addAll(corners);
        return path;
    }
}
