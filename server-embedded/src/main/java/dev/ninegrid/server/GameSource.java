package dev.ninegrid.server;

import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.text.UserMessage;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a server loads its game from. Files on disk are reloaded when they are saved. */
public final class GameSource {
    private final LoadStep loadStep;
    private final UserMessage noun;
    private final List<Path> folders;
    private final WallNames walls;

    private interface LoadStep {
        LoadedGame by(GameLoader loading) throws GameException;
    }

    private GameSource(LoadStep loadStep, UserMessage noun, @Nullable Path... paths) {
        this(
                loadStep,
                noun,
                Stream.of(paths)
                        .filter(Objects::nonNull)
                        .map(path -> path.toAbsolutePath().normalize())
                        .toList(),
                WallNames.NONE);
    }

    private GameSource(LoadStep loadStep, UserMessage noun, List<Path> folders, WallNames walls) {
        this.loadStep = loadStep;
        this.noun = noun;
        this.folders = folders;
        this.walls = walls;
    }

    /** One map, with no rules. */
    public static GameSource map(Path file) {
        return new GameSource(
                loading -> loading.map(file),
                UserMessage.of("map"),
                file.toAbsolutePath().getParent());
    }

    public static GameSource map(GameMap map) {
        return new GameSource(loading -> loading.map(map), UserMessage.of("map"));
    }

    /** A game's folder. Players start on the map, if one is given. */
    public static GameSource folder(Path folder, @Nullable Path map) {
        return new GameSource(
                loading -> loading.folder(folder, map),
                UserMessage.of("game"),
                folder,
                map == null ? null : map.toAbsolutePath().getParent());
    }

    /** A game on the class path, whose {@code game.json} lies beside the class. */
    public static GameSource resources(Class<?> anchor) {
        return new GameSource(loading -> loading.resources(anchor), UserMessage.of("game"));
    }

    /** Returns a source in which these layers and properties also block movement, in every map. */
    public GameSource withWalls(WallNames names) {
        return new GameSource(loadStep, noun, folders, names);
    }

    /** Returns a source whose first load is {@link GameLoader#prechecked}. A reload checks everything. */
    public GameSource prechecked() {
        return new GameSource(loading -> loadStep.by(loading.prechecked()), noun, folders, walls);
    }

    public LoadedGame load(@Nullable LoadedGame previous, Consumer<Path> sought) throws GameException {
        return loadStep.by(new GameLoader(previous, sought, walls));
    }

    /** "map" or "game", for the message that tells players of a reload. */
    UserMessage noun() {
        return noun;
    }

    /** Shortens the file paths in an error message that is shown in the chat. */
    String withoutFolders(String problem) {
        String shown = problem;
        for (Path innermost : folders) {
            for (Path folder = innermost; folder != null && folder.getParent() != null; folder = folder.getParent()) {
                shown = shown.replace(folder + File.separator, "");
            }
        }
        return shown;
    }
}
