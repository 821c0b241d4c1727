package dev.ninegrid.client;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the ground of the server's current map, once something needs it. */
final class Grounds {
    private static final Logger LOG = LoggerFactory.getLogger(Grounds.class);

    private final Downloads<GameMap> downloads;
    private final Executor worker;
    private final Executor loop;
    private boolean needed;
    private volatile Wire.@Nullable MapInfo announced;
    private volatile @Nullable Ground current;

    Grounds(Downloads<GameMap> downloads, Executor worker, Executor loop) {
        this.downloads = downloads;
        this.worker = worker;
        this.loop = loop;
    }

    void need() {
        if (!needed) {
            needed = true;
            bake();
        }
    }

    /** Takes note of the server's current map. */
    void announce(Wire.MapInfo map) {
        if (!map.equals(announced)) {
            announced = map;
            current = null;
            downloads.announce(new Manifest(map.getMainFile(), map.getFilesList()));
            bake();
        }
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
        var ground = new Ground(map);
        loop.execute(() -> {
            if (wanted.equals(announced)) {
                current = ground;
            }
        });
    }

    /** Null while the map is on its way. */
    @Nullable
    Ground current() {
        return current;
    }

    /** A straight line while the map is on its way. */
    List<Position> wayBetween(Position from, Position to) {
        Ground ground = current;
        return ground == null ? List.of(to) : ground.wayBetween(from, to);
    }
}
