package dev.ninegrid.server.testing;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.awt.Polygon;
import java.awt.geom.Line2D;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A map with boxes, a slanted fence, a pond and a wedge, 48 tiles square, in cells of 16. */
public final class ObstacleMap {
    /** The first box covers the tiles from (10, 5) to (12, 15). South of row 40 the ground is open. */
    private static final String WALLS = """
            <object x='100' y='50' width='20' height='100'/>
            <object x='200' y='40' width='80' height='60'/>
            <object x='340' y='60' width='10' height='160'/>
            <object x='60' y='260' width='120' height='10'/>
            <object x='200' y='180' width='90' height='70'><ellipse/></object>
            <object x='240' y='300'><polyline points='0,0 90,50 170,-30'/></object>
            <object x='60' y='320'><polygon points='0,0 110,20 10,60 40,25'/></object>
            <object x='400' y='100' width='40' height='40' rotation='30'/>""";

    public static final ClientOptions FAR_AWAY =
            ClientOptions.PLAIN.withNetwork(new NetworkConditions(200, 0, 0, 0, false));
    public static final NetworkConditions BAD = new NetworkConditions(200, 30, 5, 0, false);

    private ObstacleMap() {}

    public static GameMap map() {
        return with(WALLS);
    }

    public static GameMap with(String walls) {
        String text = "<map orientation='orthogonal' width='48' height='48' tilewidth='10' tileheight='10'>"
                + "<properties><property name='cellSize' value='16'/></properties>"
                + "<objectgroup name='collision'>" + walls + "</objectgroup></map>";
        try {
            return Maps.open("yard.tmx", file -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
        } catch (MapException e) {
            throw new AssertionError(e);
        }
    }

    /** The distance to the nearest wall or the map's edge, measured without the navmesh; 0 inside a wall. */
    public static ToDoubleFunction<Position> clearance(GameMap map) {
        var edges = new ArrayList<Line2D>();
        var solids = new ArrayList<Polygon>();
        for (Shape wall : map.walls()) {
            List<Position> points = wall.points();
            boolean closed = wall instanceof Shape.Polygon;
            var solid = new Polygon();
            for (int index = 0; index < points.size(); index++) {
                Position from = points.get(index);
                Position to = points.get(index + 1 < points.size() ? index + 1 : closed ? 0 : index);
                edges.add(new Line2D.Double(from.x(), from.y(), to.x(), to.y()));
                solid.addPoint(from.x(), from.y());
            }
            if (closed) {
                solids.add(solid);
            }
        }
        return point -> {
            double least = Math.min(Math.min(point.x(), point.y()), 48_000 - Math.max(point.x(), point.y()));
            for (Line2D edge : edges) {
                least = Math.min(least, edge.ptSegDist(point.x(), point.y()));
            }
            return solids.stream().anyMatch(solid -> solid.contains(point.x(), point.y())) ? 0 : least;
        };
    }
}
