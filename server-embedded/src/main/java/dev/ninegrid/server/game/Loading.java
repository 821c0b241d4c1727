package dev.ninegrid.server.game;

import dev.ninegrid.api.Game;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.game.GameReader;
import dev.ninegrid.map.AssetFolder;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.WallNames;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.rules.Mismatches;
import dev.ninegrid.server.rules.Rulebook;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.UnitObjectCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of a game's files. */
public final class Loading {
    private final @Nullable LoadedGame previous;
    private final Consumer<Path> sought;
    private final WallNames givenWalls;

    /**
     * Begins a reading.
     *
     * @param previous what is running, of which it keeps all that has not changed
     * @param sought told of each file and folder that is read or looked for, whether or not the game loads
     */
    public Loading(@Nullable LoadedGame previous, Consumer<Path> sought) {
        this(previous, sought, WallNames.NONE);
    }

    /** With the names that {@code --walls} gives, which count besides the game's own. */
    public Loading(@Nullable LoadedGame previous, Consumer<Path> sought, WallNames givenWalls) {
        this.previous = previous;
        this.sought = sought;
        this.givenWalls = givenWalls;
    }

    public LoadedGame map(Path file) throws GameException {
        return explaining(() -> map(FolderShelf.open(
                file, AssetFolder.ofMap(file), givenWalls.and(EnclosingGame.wallsFor(file, sought)), sought)));
    }

    public LoadedGame map(GameMap map) throws GameException {
        return explaining(() -> {
            var terrains = new Terrains(previous, givenWalls);
            String start = terrains.add(map.name(), map);
            terrains.warnOfUnmatched(givenWalls, "--walls");
            map.unitObjects().stream()
                    .findFirst()
                    .ifPresent(
                            first -> terrains.warnings.add(
                                    first.label()
                                            + ": objects with the property 'unit' are spawned only in a game. Give its folder with --game."));
            return new LoadedGame(
                    new Edition(
                            GameData.NONE,
                            previous == null
                                    ? Rulebook.none()
                                    : previous.edition().rules(),
                            start,
                            terrains.byName),
                    PublishedGame.NONE,
                    terrains.warnings,
                    "",
                    terrains.lastRevision(),
                    terrains.sourceHashes);
        });
    }

    /** The resources beside a class, and the rules that its loader offers. */
    public LoadedGame resources(Class<?> anchor) throws GameException {
        return explaining(() ->
                game(new ResourceShelf(anchor), Rulebook.of(JarLoader.gamesOf(anchor.getClassLoader())), "", null));
    }

    /** With these rules in place of the folder's jars. */
    public LoadedGame folder(Path folder, List<Game> games) throws GameException {
        return explaining(() -> game(shelfOf(folder), Rulebook.of(games), "", null));
    }

    /** For checking: it runs none of the game's code, and gives no warnings that depend on it. */
    public LoadedGame withoutRules(Path folder) throws GameException {
        return explaining(() -> game(shelfOf(folder), null, "", null));
    }

    /** With the rules of its jars. Players start on the map, if one is given. */
    public LoadedGame folder(Path folder, @Nullable Path map) throws GameException {
        return explaining(() -> {
            FolderShelf shelf = shelfOf(folder);
            Optional<Path> built = shelf.builtJar();
            List<Path> jars =
                    Stream.concat(built.stream(), shelf.jarsIn("lib").stream()).toList();
            String build = jars.stream()
                    .map(Path::toFile)
                    .map(jar -> jar + " " + jar.lastModified() + " " + jar.length())
                    .toList()
                    .toString();
            FirstMap first = map == null
                    ? null
                    : (terrains, walls) -> {
                        GameMap opened = openBeside(folder, map, walls);
                        return terrains.add(shelf.maps().nameOf(map).orElse(opened.name()), opened);
                    };
            boolean unbuilt = built.isEmpty() && Files.exists(folder.resolve("pom.xml"));
            // 'mvn clean package', or a copy to a host, leaves no jar for a while.
            if (previous != null && (unbuilt || jars.isEmpty() || build.equals(previous.build()))) {
                return game(shelf, previous.edition().rules(), previous.build(), first);
            }
            if (unbuilt) {
                throw new GameException("The game has not been built. Run 'mvn package' in " + folder + ".");
            }
            return game(
                    shelf, jars.isEmpty() ? Rulebook.none() : Rulebook.of(new JarLoader(jars).games()), build, first);
        });
    }

    /** A map that is given with a game need not be one of the game's. */
    private GameMap openBeside(Path game, Path map, WallNames walls) throws MapException {
        AssetFolder own = AssetFolder.ofGame(game);
        return FolderShelf.open(map, own.lists(map) ? own : AssetFolder.ofMap(map), walls, sought);
    }

    private FolderShelf shelfOf(Path folder) throws GameException {
        sought.accept(folder.resolve(GameData.FILE));
        if (!Files.isRegularFile(folder.resolve(GameData.FILE))) {
            throw new GameException("There is no " + folder.resolve(GameData.FILE)
                    + ". Give a game's folder; 'ninegrid new DIR' starts one.");
        }
        return new FolderShelf(folder, sought);
    }

    private LoadedGame game(Shelf shelf, @Nullable Rulebook knownRules, String build, @Nullable FirstMap firstMap)
            throws GameException, MapException, IOException {
        Rulebook rules = knownRules == null ? Rulebook.none() : knownRules;
        GameData data = GameReader.read(shelf.read(GameData.FILE, GameReader.MAX_BYTES));
        if (previous != null && !data.id().equals(previous.edition().data().id())) {
            throw new GameException(GameData.FILE
                    + ": players are saved under the \"id\", so it cannot change in a running game. Restart for that.");
        }
        WallNames ownWalls = wallNamesOf(data.walls());
        WallNames walls = ownWalls.and(givenWalls);
        var terrains = new Terrains(previous, walls);
        String start =
                firstMap != null ? firstMap.addTo(terrains, walls) : terrains.require(startOf(data, shelf), shelf);
        for (String listed : data.capacities().keySet()) {
            terrains.require(listed, shelf);
        }
        terrains.followPortals(shelf);
        terrains.warnOfUnmatched(ownWalls, "\"walls\" in " + GameData.FILE);
        terrains.warnOfUnmatched(givenWalls, "--walls");
        var edition = new Edition(data, rules, start, terrains.byName);
        List<String> warnings = Stream.of(
                        terrains.warnings,
                        knownRules == null ? List.<String>of() : Mismatches.between(data, rules),
                        UnitObjectCheck.warningsOf(edition, knownRules != null))
                .flatMap(List::stream)
                .toList();
        return new LoadedGame(
                edition,
                Publisher.publish(data, rules, shelf),
                warnings,
                build,
                terrains.lastRevision(),
                terrains.sourceHashes);
    }

    static WallNames wallNamesOf(GameData.Walls walls) {
        return new WallNames(walls.layers(), walls.properties());
    }

    private static String startOf(GameData data, Shelf shelf) throws GameException, IOException {
        return !data.start().isEmpty()
                ? data.start()
                : shelf.onlyMap()
                        .orElseThrow(() -> new GameException(GameData.FILE
                                + " has no \"start\". Give the name of the map in maps/ that new players start on."));
    }

    /** Opened only once game.json has said what blocks. */
    private interface FirstMap {
        /** Returns its name. */
        String addTo(Terrains terrains, WallNames walls) throws MapException, GameException;
    }

    private interface Step {
        LoadedGame take() throws GameException, MapException, IOException;
    }

    private static LoadedGame explaining(Step step) throws GameException {
        try {
            return step.take();
        } catch (MapException broken) {
            throw new GameException(broken.getMessage(), broken);
        } catch (IOException unreadable) {
            throw new GameException(
                    "A file of the game cannot be read (" + unreadable + "). Check its permissions.", unreadable);
        }
    }
}
