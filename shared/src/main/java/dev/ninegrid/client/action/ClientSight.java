package dev.ninegrid.client.action;

import dev.ninegrid.client.View;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.nav.sight.SightMap;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tests lines of sight as the zone will, from the map and the obstacles in view. */
public final class ClientSight {
    private @Nullable GameMap map;

    /** Built on first use, since many games never ask. */
    private @Nullable SightMap walls;

    public void setMap(GameMap next) {
        map = next;
        walls = null;
    }

    /** True until there is a map, which leaves the decision to the server. */
    public boolean canSee(Position from, Position to, View view, GameData data) {
        if (map == null) {
            return true;
        }
        if (walls == null) {
            walls = new SightMap(map.bounds(), map.opaqueWalls());
        }
        List<Bounds> obstacles = view.units().stream()
                .filter(unit -> !data.kind(unit.kind()).seeThrough())
                .flatMap(unit -> Stream.ofNullable(data.obstacleOf(unit)))
                .toList();
        return walls.canSee(from, to, obstacles);
    }
}
