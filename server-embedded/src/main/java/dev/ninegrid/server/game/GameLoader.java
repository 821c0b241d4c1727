package dev.ninegrid.server.game;

import dev.ninegrid.api.Game;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameDataReader;
import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.files.MapFileKeys;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads a game, or a single map, from its files. Create one for each load or reload. */
public final class GameLoader {
    /** The description of a build that has no jars. */
    private static final String NO_JARS = List.of().toString();

    private final @Nullable LoadedGame previous;
    private final Consumer<Path> onFileAccess;
    private final WallNames givenWalls;
    private boolean prechecked;

    /**
     * Creates a loader.
     *
     * @param previous the running game, whose unchanged maps and rules are reused; null for the first load
     * @param onFileAccess is told of each file and folder that is read or looked for, whether or not the game loads
     */
    public GameLoader(@Nullable LoadedGame previous, Consumer<Path> onFileAccess) {
        this(previous, onFileAccess, WallNames.NONE);
    }

    /** Creates a loader that treats the names from {@code --walls} as walls, besides the game's own. */
    public GameLoader(@Nullable LoadedGame previous, Consumer<Path> onFileAccess, WallNames givenWalls) {
        this.previous = previous;
        this.onFileAccess = onFileAccess;
        this.givenWalls = givenWalls;
    }

    /**
     * For a game that was checked when it was packaged, and that a player is waiting for. Its images are not decoded,
     * and a map is baked for a kind's radius only when that mesh is first used. This has no effect on a reload.
     */
    public GameLoader prechecked() {
        prechecked = previous == null;
        return this;
    }

    public LoadedGame map(Path file) throws GameException {
        return withGameErrors(() -> map(FolderGameFiles.open(
                file,
                ServedFileRoot.ofMap(file),
                givenWalls.and(EnclosingGameFinder.wallsFor(file, onFileAccess)),
                onFileAccess)));
    }

    public LoadedGame map(GameMap map) throws GameException {
        return withGameErrors(() -> {
            var mapLoader = new ZoneMapLoader(previous, givenWalls, GameData.NONE);
            String start = mapLoader.add(map.name(), map);
            mapLoader.warnOfUnmatched(givenWalls, UserMessage.plain("--walls"));
            map.unitObjects().stream()
                    .findFirst()
                    .ifPresent(first -> mapLoader.warn(UserMessage.of(
                            "%s: objects with the property 'unit' are spawned only in a game."
                                    + " Give its folder with --game.",
                            first.label())));
            return new LoadedGame(
                    new GameVersion(
                            GameData.NONE,
                            previous == null
                                    ? RuleSet.none()
                                    : previous.gameVersion().rules(),
                            start,
                            mapLoader.maps(),
                            Map.of(),
                            GameFingerprint.UNKNOWN),
                    PublishedGame.NONE,
                    mapLoader.warnings(),
                    "",
                    mapLoader.lastRevision(),
                    mapLoader.sourceHashes());
        });
    }

    /** Loads the game in the resources beside a class, with the rules that the class's loader offers. */
    public LoadedGame resources(Class<?> anchor) throws GameException {
        return resources(anchor, GameClassLoader.gamesOf(anchor.getClassLoader()));
    }

    /** Loads the game in the resources beside a class, with the given rules. */
    public LoadedGame resources(Class<?> anchor, List<Game> games) throws GameException {
        return withGameErrors(() -> game(new ResourceGameFiles(anchor), RuleSet.of(games), "", null));
    }

    /** Loads a folder with the given rules instead of those in its jars. */
    public LoadedGame folder(Path folder, List<Game> games) throws GameException {
        return withGameErrors(() -> game(filesIn(folder), RuleSet.of(games), "", null));
    }

    /**
     * Loads a folder only to check it. This runs none of the game's code, and gives no warnings that depend on that
     * code.
     */
    public LoadedGame withoutRules(Path folder) throws GameException {
        return withGameErrors(() -> game(filesIn(folder), null, "", null));
    }

    /** Loads a folder with the rules in its jars. If a map is given, players start on it. */
    public LoadedGame folder(Path folder, @Nullable Path map) throws GameException {
        return withGameErrors(() -> {
            FolderGameFiles gameFiles = filesIn(folder);
            GameJars found = GameJars.find(gameFiles);
            List<Path> jars = found.paths();
            String build = jars.stream()
                    .map(Path::toFile)
                    .map(jar -> jar + " " + jar.lastModified() + " " + jar.length())
                    .toList()
                    .toString();
            FirstMap first = map == null
                    ? null
                    : (mapLoader, walls) -> {
                        GameMap opened = openBeside(folder, map, walls);
                        return mapLoader.add(gameFiles.maps().nameOf(map).orElse(opened.name()), opened);
                    };
            // During 'mvn clean package', or a copy to a host, there is no jar for a while. The old rules stay.
            if (previous != null && (found.problem().isPresent() || jars.isEmpty() || build.equals(previous.build()))) {
                return game(gameFiles, previous.gameVersion().rules(), previous.build(), first);
            }
            found.require();
            return game(
                    gameFiles,
                    jars.isEmpty() ? RuleSet.none() : RuleSet.of(new GameClassLoader(jars).games()),
                    build,
                    first);
        });
    }

    /** A map that is given with a game need not be one of the game's. */
    private GameMap openBeside(Path game, Path map, WallNames walls) throws MapException {
        ServedFileRoot own = ServedFileRoot.ofGame(game);
        return FolderGameFiles.open(map, own.lists(map) ? own : ServedFileRoot.ofMap(map), walls, onFileAccess);
    }

    private FolderGameFiles filesIn(Path folder) throws GameException {
        onFileAccess.accept(folder.resolve(GameData.FILE));
        if (!Files.isRegularFile(folder.resolve(GameData.FILE))) {
            throw new GameException("There is no " + folder.resolve(GameData.FILE)
                    + ". Give a game's folder; 'ninegrid new DIR' starts one.");
        }
        return new FolderGameFiles(folder, onFileAccess);
    }

    private LoadedGame game(
            GameFiles gameFiles, @Nullable RuleSet knownRules, String build, @Nullable FirstMap firstMap)
            throws GameException, MapException, IOException {
        RuleSet rules = knownRules == null ? RuleSet.none() : knownRules;
        byte[] json = gameFiles.read(GameData.FILE, GameDataReader.MAX_BYTES);
        GameData data = GameDataReader.read(json);
        if (previous != null && !data.id().equals(previous.gameVersion().data().id())) {
            throw new GameException(GameData.FILE
                    + ": players are saved under the \"id\", so it cannot change in a running game. Restart for that.");
        }
        WallNames ownWalls = wallNamesOf(data.walls());
        WallNames walls = ownWalls.and(givenWalls);
        var mapLoader = new ZoneMapLoader(previous, walls, data);
        String start = firstMap != null
                ? firstMap.addTo(mapLoader, walls)
                : mapLoader.require(startOf(data, gameFiles), gameFiles);
        for (String listed : data.maps().keySet()) {
            mapLoader.require(listed, gameFiles);
        }
        mapLoader.followPortals(gameFiles);
        if (!prechecked) {
            mapLoader.bakeFor(data.radii());
        }
        mapLoader.warnOfUnmatched(ownWalls, UserMessage.of("\"walls\" in %s", GameData.FILE));
        mapLoader.warnOfUnmatched(givenWalls, UserMessage.plain("--walls"));
        var gameVersion = new GameVersion(
                data,
                rules,
                start,
                mapLoader.maps(),
                movedMaps(mapLoader.maps().keySet(), gameFiles),
                GameFingerprint.of(data.id(), rules, json, mapLoader.sourceHashes()));
        List<UserMessage> warnings = Stream.of(
                        mapLoader.warnings(),
                        knownRules == null
                                ? List.<UserMessage>of()
                                : mismatchesOf(data, rules, build).stream()
                                        .map(UserMessage::plain)
                                        .toList(),
                        UnitObjectCheck.warningsOf(gameVersion, knownRules != null))
                .flatMap(List::stream)
                .toList();
        return new LoadedGame(
                gameVersion,
                GamePublisher.publish(data, rules, gameFiles, !prechecked),
                warnings,
                build,
                mapLoader.lastRevision(),
                mapLoader.sourceHashes());
    }

    private static List<String> mismatchesOf(GameData data, RuleSet rules, String build) {
        List<String> mismatches = RulesDataCheck.between(data, rules);
        if (mismatches.isEmpty() || !build.equals(NO_JARS)) {
            return mismatches;
        }
        String cause = "The game has no rules, because there is no jar in target, build/libs or lib."
                + " Build the rules, or copy their jar into lib.";
        return Stream.concat(Stream.of(cause), mismatches.stream()).toList();
    }

    /**
     * Finds the maps in subfolders that take over what was saved under their bare file name. A map does so only if no
     * other has that file name. A map directly in {@code maps} keeps its saved state, even while no portal leads to it.
     */
    private static Map<String, String> movedMaps(Set<String> names, GameFiles gameFiles) throws IOException {
        Map<String, List<String>> byFileName = names.stream()
                .collect(
                        Collectors.groupingBy(name -> MapFileKeys.fileName(name).toLowerCase(Locale.ROOT)));
        var moved = new HashMap<String, String>();
        for (Map.Entry<String, List<String>> namesakes : byFileName.entrySet()) {
            String name = namesakes.getValue().get(0);
            if (namesakes.getValue().size() == 1
                    && name.contains("/")
                    && !gameFiles.hasMap(MapFileKeys.fileName(name))) {
                moved.put(namesakes.getKey(), name);
            }
        }
        return Map.copyOf(moved);
    }

    static WallNames wallNamesOf(GameData.WallSettings walls) {
        return new WallNames(walls.layers(), walls.properties());
    }

    private static String startOf(GameData data, GameFiles gameFiles) throws GameException, IOException {
        return !data.start().isEmpty()
                ? data.start()
                : gameFiles
                        .onlyMap()
                        .orElseThrow(() -> new GameException(GameData.FILE
                                + " has no \"start\". Give the name of the map in maps/ that new players start on."));
    }

    /** The start map given by the caller. It can be opened only after game.json has said which layers are walls. */
    private interface FirstMap {
        /** Returns the map's name. */
        String addTo(ZoneMapLoader mapLoader, WallNames walls) throws MapException, GameException;
    }

    private interface GameLoadAttempt {
        LoadedGame run() throws GameException, MapException, IOException;
    }

    private static LoadedGame withGameErrors(GameLoadAttempt attempt) throws GameException {
        try {
            return attempt.run();
        } catch (MapException broken) {
            throw new GameException(broken.getMessage(), broken);
        } catch (IOException unreadable) {
            throw new GameException(
                    "A file of the game cannot be read (" + unreadable + "). Check its permissions.", unreadable);
        }
    }
}
