package dev.ninegrid.fx.workbench.overlay;

import static dev.ninegrid.fx.draw.ChunkLayer.SIDE;

import dev.ninegrid.fx.draw.ChunkLayer;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.Projection;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Position;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Paints a navmesh into chunks, so that a render pass costs the same with ten polygons in view as with ten thousand.
 */
final class NavMeshChunkSource implements ChunkLayer.ChunkSource {
    private static final List<Color> FILLS = List.of(
            new Color(0x54_1e_5a_c8, true),
            new Color(0x54_24_86_d0, true),
            new Color(0x54_3c_48_c0, true),
            new Color(0x54_18_70_a8, true));
    private static final Color EDGE = new Color(0xd0_c4_ec_ff, true);

    private record ProjectedPolygon(Path2D outline, Rectangle2D box, Color fill) {}

    private final List<ProjectedPolygon> faces = new ArrayList<>();

    /**
     * Bakes the mesh as the server does, which is slow. A replay has no mesh to reuse, and a client may have none
     * either.
     */
    NavMeshChunkSource(GameMap map, int radius) {
        Projection projection = map.projection();
        for (var polygon : NavMesh.bake(map.bounds(), map.walls(), radius).polygons()) {
            var outline = new Path2D.Float();
            for (Position corner : polygon.points()) {
                if (outline.getCurrentPoint() == null) {
                    outline.moveTo(projection.pixelX(corner), projection.pixelY(corner));
                } else {
                    outline.lineTo(projection.pixelX(corner), projection.pixelY(corner));
                }
            }
            outline.closePath();
            faces.add(new ProjectedPolygon(outline, outline.getBounds2D(), FILLS.get(faces.size() % FILLS.size())));
        }
    }

    int polygonCount() {
        return faces.size();
    }

    @Override
    public @Nullable BufferedImage paint(int column, int row, double resolution, long timeMs) {
        double span = SIDE / resolution;
        double texel = 1 / resolution;
        List<ProjectedPolygon> near = faces.stream()
                .filter(face -> face.box()
                        .intersects(column * span - texel, row * span - texel, span + 2 * texel, span + 2 * texel))
                .toList();
        if (near.isEmpty()) {
            return null;
        }
        var chunk = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = chunk.createGraphics();
        graphics.translate(-column * SIDE, -row * SIDE);
        graphics.scale(resolution, resolution);
        for (ProjectedPolygon face : near) {
            graphics.setColor(face.fill());
            graphics.fill(face.outline());
        }
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setStroke(new BasicStroke(
                (float) (texel * Math.min(0.8, 0.25 + resolution / 2)), BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL));
        graphics.setColor(EDGE);
        near.forEach(face -> graphics.draw(face.outline()));
        graphics.dispose();
        return chunk;
    }
}
