package dev.ninegrid.server.game;

import dev.ninegrid.game.GameException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files of a game's folder that a server reads, found by loading the game.
 *
 * @param data {@code game.json}, the maps, the art and the sounds, as absolute paths
 * @param jars the rules' jar, and then its libraries
 */
public record GameFileList(LoadedGame game, List<Path> data, List<Path> jars) {
    public static GameFileList of(Path given) throws GameException, IOException {
        Path folder = given.toAbsolutePath().normalize();
        Set<Path> sought = ConcurrentHashMap.newKeySet();
        LoadedGame game = new GameLoader(null, sought::add).folder(folder, (Path) null);
        // Looking for the rules touches build files and jars that are not part of the game.
        Set<Path> buildFiles = new HashSet<>();
        List<Path> jars =
                GameJars.find(new FolderGameFiles(folder, buildFiles::add)).require();
        return new GameFileList(
                game,
                sought.stream()
                        .filter(path -> !buildFiles.contains(path) && Files.isRegularFile(path))
                        .map(path -> path.toAbsolutePath().normalize())
                        .distinct()
                        .sorted()
                        .toList(),
                jars);
    }
}
