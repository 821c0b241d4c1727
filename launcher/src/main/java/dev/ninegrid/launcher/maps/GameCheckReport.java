package dev.ninegrid.launcher.maps;

import static dev.ninegrid.launcher.maps.MapCheckReport.count;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.game.MapFileIndex;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What {@code map check} finds in a game's folder. It runs none of the game's code. */
final class GameCheckReport {
    private final Map<String, MapCheckReport> maps = new TreeMap<>();
    private final Map<String, String> brokenMaps = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Why a server would refuse the game, unless a broken map says it already. */
    private final List<String> errors = new ArrayList<>();

    /** The warnings about the game as a whole. */
    private final List<MapWarning> warnings = new ArrayList<>();

    static GameCheckReport of(Path folder, WallsFlag walls) throws MapException, IOException {
        if (!Files.isRegularFile(folder.resolve(GameData.FILE))) {
            throw new MapException(UntrustedText.clean(
                    folder + ": this is a folder with no " + GameData.FILE + ". Give a map file, or a game's folder."));
        }
        var report = new GameCheckReport();
        report.check(folder, walls);
        return report;
    }

    private void check(Path folder, WallsFlag walls) throws IOException {
        var directory = new MapFileIndex(folder, file -> {});
        var names = new LinkedHashSet<>(directory.names());
        var serverWarnings = new ArrayList<String>();
        try {
            LoadedGame game = new GameLoader(null, file -> {}, walls.names()).withoutRules(folder);
            Set<String> used = game.gameVersion().maps().keySet();
            names.stream().filter(name -> !used.contains(name)).forEach(name -> warnings.add(MapWarning.unused(name)));
            names.addAll(used);
            serverWarnings.addAll(UserMessage.englishOf(game.warnings()));
        } catch (GameException refused) {
            errors.add(String.valueOf(refused.getMessage()));
        }
        var portals = new PortalCheck();
        for (String name : names) {
            try {
                Path file = directory
                        .find(name)
                        .orElseThrow(() ->
                                new MapException("The map '" + name + "' cannot be found by its name. Rename it."));
                MapCheckReport report = MapCheckReport.inGame(name, file, ServedFileRoot.ofGame(folder), walls);
                maps.put(name, report);
                portals.add(name, report.map(), report.mesh());
            } catch (MapException unplayable) {
                brokenMaps.put(name, String.valueOf(unplayable.getMessage()));
            }
        }
        portals.followLinks(brokenMaps.keySet());
        maps.replaceAll((name, report) -> report.with(portals));
        errors.removeAll(brokenMaps.values());
        Set<String> shown = maps.values().stream()
                .flatMap(report -> report.warnings().stream())
                .map(warning -> UntrustedText.clean(warning.message()))
                .collect(Collectors.toSet());
        serverWarnings.stream()
                .map(UntrustedText::clean)
                .filter(text -> !shown.contains(text))
                .forEach(text -> warnings.add(new MapWarning(MapWarning.WarningKind.GAME, null, text)));
    }

    /** A portal that leads to no map or entry is an error too, although a server would start. */
    long errorCount() {
        return errors.size()
                + brokenMaps.size()
                + maps.values().stream().mapToLong(MapCheckReport::errorCount).sum();
    }

    String toJson() {
        var json = new JsonObject();
        json.addProperty("ok", errorCount() == 0);
        errors.forEach(error -> json.addProperty("error", error));
        var list = new JsonArray();
        maps.values().forEach(report -> list.add(report.toJson()));
        brokenMaps.forEach((name, error) -> {
            var failure = new JsonObject();
            failure.addProperty("ok", false);
            failure.addProperty("name", name);
            failure.addProperty("error", error);
            list.add(failure);
        });
        json.add("maps", list);
        var general = new JsonArray();
        warnings.forEach(warning -> general.add(warning.toJson()));
        json.add("warnings", general);
        return json.toString();
    }

    String toText() {
        var text = new StringJoiner(System.lineSeparator());
        maps.forEach((name, report) -> {
            text.add(name + ": " + count(report.map().portals().size(), "portal") + ", "
                    + (report.warnings().isEmpty()
                            ? "no problems"
                            : count(report.warnings().size(), "problem")));
            if (!report.map().unused().isEmpty()) {
                text.add("  not used: " + String.join("; ", report.map().unused()));
            }
            MapWarning.lines(report.warnings()).forEach(text::add);
        });
        brokenMaps.forEach(
                (name, error) -> text.add(name + ": cannot be played").add("- Error: " + error));
        if (!errors.isEmpty() || !warnings.isEmpty()) {
            text.add("The game:");
            errors.forEach(error -> text.add("- Error: " + error));
            MapWarning.lines(warnings).forEach(text::add);
        }
        long warningCount = warnings.size()
                + maps.values().stream()
                        .mapToLong(report -> report.warnings().size() - report.errorCount())
                        .sum();
        return text.add("")
                .add(count(maps.size() + brokenMaps.size(), "map") + " checked. "
                        + (errorCount() + warningCount == 0
                                ? "No problems found."
                                : count(errorCount(), "error") + ", " + count(warningCount, "warning") + "."))
                .toString();
    }
}
