package dev.ninegrid.server.zone;

import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Area;
import dev.ninegrid.map.MapLink;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.map.read.Keys;
import dev.ninegrid.server.rules.Rulebook;
import dev.ninegrid.world.Unit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One load of a game, ready to play. A reload replaces it whole.
 *
 * @param terrains by the maps' names; one that has not changed is the same object as in the edition before
 */
public record Edition(GameData data, Rulebook rules, String start, Map<String, Terrain> terrains) {
    public Edition {
        terrains = Collections.unmodifiableMap(new LinkedHashMap<>(terrains));
    }

    /** A map with no game. */
    public static Edition of(Terrain terrain) {
        return new Edition(GameData.NONE, Rulebook.none(), terrain.name(), Map.of(terrain.name(), terrain));
    }

    /** Finds a map whatever the letter case, as the file systems of Windows and macOS would. */
    public Optional<Terrain> terrain(String map) {
        return Optional.ofNullable(terrains.get(map))
                .or(() -> terrains.values().stream()
                        .filter(terrain -> terrain.name().equalsIgnoreCase(map))
                        .findFirst());
    }

    /** Finds a map by the name that it had when something was saved. */
    public Optional<Terrain> terrainOnceCalled(String map) {
        return terrain(map)
                .or(() -> Optional.ofNullable(data.renamed().maps().get(map)).flatMap(this::terrain))
                .or(() -> onlyTerrainInAFolder(map));
    }

    /** What was saved under a bare file name follows that file into a folder, unless several folders have one of that name. */
    private Optional<Terrain> onlyTerrainInAFolder(String fileName) {
        List<Terrain> found = terrains.values().stream()
                .filter(terrain -> Keys.fileName(terrain.name()).equalsIgnoreCase(fileName))
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    /** Where a portal on a map leads. Empty if the game has no such map. */
    Optional<MapLink.Target> targetOf(String from, Portal portal) {
        return MapLink.targets(from, portal.destination()).stream()
                .filter(target -> terrain(target.map()).isPresent())
                .findFirst();
    }

    List<String> formerNamesOf(Terrain terrain) {
        return Stream.concat(data.renamed().maps().keySet().stream(), Stream.of(Keys.fileName(terrain.name())))
                .distinct()
                .filter(old -> terrain(old).isEmpty() && terrainOnceCalled(old).equals(Optional.of(terrain)))
                .sorted()
                .toList();
    }

    /** A kind's name, after any renaming. None turns a player into another unit, or the other way round. */
    String presentNameOf(String kind) {
        String name = data.renamed().kinds().getOrDefault(kind, kind);
        return kind.equals(Unit.PLAYER) || name.equals(Unit.PLAYER) ? kind : name;
    }

    /** The kind that an object spawns, if the game has it. Letter case, spaces, underscores and dashes make no difference. */
    Optional<String> kindOf(UnitObject object) {
        String written = presentNameOf(object.kind());
        String key = Area.key(written);
        return Optional.of(written)
                .filter(data.kinds()::containsKey)
                .or(() -> data.kinds().keySet().stream()
                        .filter(kind -> kind.replace("_", "").equals(key))
                        .findFirst())
                .filter(kind -> !kind.equals(Unit.PLAYER));
    }

    /** False for a map alone, which has nothing to save but its players. */
    boolean hasGame() {
        return !data.equals(GameData.NONE) || !rules.attributes().isEmpty();
    }

    /** What a map of the edition before is called in this one. A game's only map may change its name. */
    public String nameOf(String map, Edition before) {
        return before.terrains.size() == 1 && terrains.size() == 1
                ? start
                : terrainOnceCalled(map).map(Terrain::name).orElse(map);
    }
}
