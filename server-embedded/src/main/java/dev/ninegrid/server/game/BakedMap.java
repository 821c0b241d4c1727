package dev.ninegrid.server.game;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.placement.SpawnPointPicker;
import dev.ninegrid.world.Position;

/** A map's navmesh and spawn areas, baked as a server would use them. */
public record BakedMap(NavMesh mesh, SpawnPointPicker spawnPicker) {
    public static BakedMap of(GameMap map) throws MapException {
        return of(map, map.unitRadius());
    }

    /** Bakes for a unit radius other than the map's, in thousandths of a tile. */
    public static BakedMap of(GameMap map, int radius) throws MapException {
        NavMesh mesh;
        try {
            mesh = NavMesh.bake(map.bounds(), map.walls(), radius);
        } catch (IllegalArgumentException pastLimit) {
            throw new MapException(map.bundle().main() + ": " + pastLimit.getMessage());
        }
        if (mesh.isEmpty()) {
            throw new MapException(
                    "%s: there is nowhere for a unit of radius %s tiles to stand. Remove some walls, or make units smaller."
                            .formatted(map.bundle().main(), (double) radius / Position.PER_TILE));
        }
        return new BakedMap(mesh, new SpawnPointPicker(mesh, map.spawnAreas()));
    }
}
