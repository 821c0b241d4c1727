package dev.ninegrid.client.prediction;

import dev.ninegrid.client.View;
import dev.ninegrid.client.download.AssetDownloader;
import dev.ninegrid.client.download.FileManifest;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Downloads the server's current map and bakes its navmesh, once prediction or interpolation needs it. */
public final class NavMeshCache {
    private static final Logger LOG = LoggerFactory.getLogger(NavMeshCache.class);

    private final AssetDownloader<GameMap> downloads;
    private final Executor worker;
    private final Executor loop;
    private boolean needed;
    private GameData game = GameData.NONE;
    private boolean hasObstacles;
    private volatile PredictionMap.Radii radii = PredictionMap.Radii.of(GameData.NONE);
    private volatile Wire.@Nullable MapInfo announced;
    private volatile @Nullable PredictionMap current;

    public NavMeshCache(AssetDownloader<GameMap> downloads, Executor worker, Executor loop) {
        this.downloads = downloads;
        this.worker = worker;
        this.loop = loop;
    }

    public void enable() {
        if (!needed) {
            needed = true;
            bake();
        }
    }

    /** Sets the server's current map. */
    public void announce(Wire.MapInfo map) {
        if (!map.equals(announced)) {
            announced = map;
            current = null;
            downloads.announce(new FileManifest(map.getMainFile(), map.getFilesList()));
            bake();
        }
    }

    /** Sets the server's current game, whose kinds give the radii and the obstacles. */
    public void setGame(GameData next) {
        game = next;
        hasObstacles = next.hasObstacles();
        if (!radii.equals(PredictionMap.Radii.of(next))) {
            radii = PredictionMap.Radii.of(next);
            current = null;
            bake();
        }
    }

    /** Takes the obstacles from the units in view, and returns whether they have changed. */
    boolean updateObstacles(View view) {
        PredictionMap predictionMap = current;
        return predictionMap != null && predictionMap.setObstacles(hasObstacles ? obstaclesIn(view) : List.of());
    }

    private List<Bounds> obstaclesIn(View view) {
        return view.units().stream()
                .flatMap(unit -> Stream.ofNullable(game.obstacleOf(unit)))
                .limit(NavMesh.MAX_OBSTACLES)
                .toList();
    }

    private void bake() {
        Wire.MapInfo wanted = announced;
        if (!needed || wanted == null) {
            return;
        }
        var download = new CompletableFuture<GameMap>();
        var unused = download.thenAcceptAsync(map -> bake(map, wanted), worker).exceptionally(failure -> {
            LOG.debug("There is no navmesh to predict with", failure);
            return null;
        });
        downloads.fetch(download, share -> {});
    }

    private void bake(GameMap map, Wire.MapInfo wanted) {
        if (!wanted.equals(announced)) {
            return;
        }
        PredictionMap.Radii baked = radii;
        var predictionMap = new PredictionMap(map, baked);
        loop.execute(() -> {
            if (wanted.equals(announced) && baked.equals(radii)) {
                current = predictionMap;
            }
        });
    }

    /** Returns null until the map has been downloaded and baked. */
    public @Nullable PredictionMap current() {
        return current;
    }

    /** The path between two poses of a unit. It is a straight line until the navmesh is ready. */
    public List<Position> pathBetween(Position from, Position to) {
        PredictionMap predictionMap = current;
        return predictionMap == null ? List.of(to) : predictionMap.pathBetween(from, to);
    }
}
