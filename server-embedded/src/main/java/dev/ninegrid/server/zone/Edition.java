package dev.ninegrid.server.zone;

import dev.ninegrid.game.GameData;
import dev.ninegrid.server.rules.Rulebook;
import dev.ninegrid.server.saving.GameSave;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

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

    /** What a map of the edition before is called in this one. A game's only map may change its name. */
    public String nameOf(String map, Edition before) {
        return before.terrains.size() == 1 && terrains.size() == 1
                ? start
                : terrain(map).map(Terrain::name).orElse(map);
    }

    public GameSave save() {
        return new GameSave(data.id());
    }
}
