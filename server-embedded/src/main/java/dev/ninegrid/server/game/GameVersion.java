package dev.ninegrid.server.game;

import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Area;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.PortalDestination;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.map.files.MapFileKeys;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.world.Unit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One load of a game, as zones use it. A reload replaces it with a new one.
 *
 * @param start the name of the map that new players start on
 * @param maps by name; a map that has not changed is the same object as in the previous version
 * @param movedMaps the maps in subfolders that take over what was saved under their file names, by those names in lower
 *     case
 */
public record GameVersion(
        GameData data,
        RuleSet rules,
        String start,
        Map<String, ZoneMap> maps,
        Map<String, String> movedMaps,
        GameFingerprint fingerprint) {
    public GameVersion {
        maps = Collections.unmodifiableMap(new LinkedHashMap<>(maps));
    }

    /** A map with no game. */
    public static GameVersion of(ZoneMap zoneMap) {
        return new GameVersion(
                GameData.NONE,
                RuleSet.none(),
                zoneMap.name(),
                Map.of(zoneMap.name(), zoneMap),
                Map.of(),
                GameFingerprint.UNKNOWN);
    }

    /** Finds a map whatever the letter case, as the file systems of Windows and macOS would. */
    public Optional<ZoneMap> map(String map) {
        return Optional.ofNullable(maps.get(map))
                .or(() -> maps.values().stream()
                        .filter(zoneMap -> zoneMap.name().equalsIgnoreCase(map))
                        .findFirst());
    }

    /** Finds a map by the name that it had when something was saved. */
    public Optional<ZoneMap> mapBySavedName(String map) {
        return map(map).or(() ->
                        Optional.ofNullable(data.renamed().maps().get(map)).flatMap(this::map))
                .or(() -> Optional.ofNullable(movedMaps.get(map.toLowerCase(Locale.ROOT)))
                        .flatMap(this::map));
    }

    /** Where a portal on a map leads. Empty if the game has no such map. */
    public Optional<PortalDestination.Candidate> targetOf(String from, Portal portal) {
        return PortalDestination.candidates(from, portal.destination()).stream()
                .filter(target -> map(target.map()).isPresent())
                .findFirst();
    }

    /** The names under which a map's zones may have been saved earlier. */
    public List<String> formerNamesOf(ZoneMap zoneMap) {
        return Stream.concat(data.renamed().maps().keySet().stream(), Stream.of(MapFileKeys.fileName(zoneMap.name())))
                .distinct()
                .filter(old -> map(old).isEmpty() && mapBySavedName(old).equals(Optional.of(zoneMap)))
                .sorted()
                .toList();
    }

    /**
     * A kind's name after the renames in {@code game.json}. No rename turns a player into another kind, or the reverse.
     */
    public String currentKindName(String kind) {
        String name = data.renamed().kinds().getOrDefault(kind, kind);
        return kind.equals(Unit.PLAYER) || name.equals(Unit.PLAYER) ? kind : name;
    }

    /**
     * The kind that an object spawns, if the game has it. Letter case, spaces, underscores and dashes make no
     * difference.
     */
    public Optional<String> kindOf(UnitObject object) {
        String written = currentKindName(object.kind());
        String key = Area.key(written);
        return Optional.of(written)
                .filter(data.kinds()::containsKey)
                .or(() -> data.kinds().keySet().stream()
                        .filter(kind -> kind.replace("_", "").equals(key))
                        .findFirst())
                .filter(kind -> !kind.equals(Unit.PLAYER));
    }

    /** False for a map that runs without a game, which has nothing to save except its players. */
    public boolean hasGame() {
        return !data.equals(GameData.NONE) || !rules.attributes().isEmpty();
    }

    /**
     * The name in this version of a map from an earlier one. If both have a single map, it is the same map whatever its
     * name.
     */
    public String nameOf(String map, GameVersion before) {
        return before.maps.size() == 1 && maps.size() == 1
                ? start
                : mapBySavedName(map).map(ZoneMap::name).orElse(map);
    }
}
