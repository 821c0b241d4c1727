package dev.ninegrid.launcher.maps;

import dev.ninegrid.launcher.config.ConfigKey;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.geometry.WallNameSuggester;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.server.game.EnclosingGameFinder;
import dev.ninegrid.text.UserMessage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --walls} flag, which names additional layers and properties that count as walls. */
public final class WallsFlag {
    @Option(names = "--walls", paramLabel = "NAME,...", description = ConfigKey.WALLS_HELP)
    private List<String> names = new ArrayList<>();

    public WallNames names() {
        return WallNames.parse(String.join(",", names));
    }

    /** The flag's names, and those of the game that the map lies in. */
    WallNames namesFor(Path map) throws MapException {
        return names().and(EnclosingGameFinder.wallsFor(map, file -> {}));
    }

    GameMap open(Path map) throws MapException {
        return Maps.open(map, namesFor(map));
    }

    /** A warning for each of the flag's names that matches nothing in the map. */
    List<String> unmatchedIn(GameMap map) {
        return UserMessage.englishOf(
                new WallNameSuggester().add(map.model()).unmatched(names(), UserMessage.plain("--walls")));
    }
}
