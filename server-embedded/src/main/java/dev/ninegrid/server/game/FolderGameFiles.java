package dev.ninegrid.server.game;

import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The files of a game in a folder on disk.
 *
 * @param onFileAccess is told of each file that is read or looked for
 */
record FolderGameFiles(Path folder, Consumer<Path> onFileAccess) implements GameFiles {
    @Override
    public byte[] read(String path, int limit) throws IOException, GameException {
        Path file;
        try {
            file = folder.resolve(path);
        } catch (InvalidPathException impossible) {
            throw new NoSuchFileException(path);
        }
        onFileAccess.accept(file);
        Optional<String> problem = ServedFileRoot.ofGame(folder).problemWith(file);
        if (problem.isPresent()) {
            throw new GameException(UntrustedText.clean(file + " " + problem.get()));
        }
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(path);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(limit + 1);
        }
    }

    @Override
    public boolean hasMap(String name) throws IOException {
        return maps().find(name).isPresent();
    }

    @Override
    public Optional<GameMap> map(String name, WallNames walls) throws MapException, IOException {
        Optional<Path> file = maps().find(name);
        return file.isEmpty()
                ? Optional.empty()
                : Optional.of(open(file.get(), ServedFileRoot.ofGame(folder), walls, onFileAccess));
    }

    @Override
    public String spellingOf(String map) throws IOException {
        return maps().find(map).flatMap(maps()::nameOf).orElse(map);
    }

    MapFileIndex maps() {
        return new MapFileIndex(folder, onFileAccess);
    }

    static GameMap open(Path file, ServedFileRoot within, WallNames walls, Consumer<Path> onFileAccess)
            throws MapException {
        try {
            GameMap map = Maps.open(file, within, walls);
            map.files().forEach(onFileAccess);
            return map;
        } catch (MapException broken) {
            broken.files().forEach(onFileAccess);
            throw broken;
        }
    }

    @Override
    public Optional<String> onlyMap() throws IOException {
        List<String> names = list("maps").stream()
                .map(FolderGameFiles::nameOf)
                .filter(name -> name.matches("(?i)[^.].*[.](tmx|tmj|map)"))
                .toList();
        return names.size() == 1 ? Optional.of(names.get(0).replaceFirst("[.][^.]*$", "")) : Optional.empty();
    }

    List<Path> jarsIn(String part) throws IOException {
        List<Path> jars = list(part).stream()
                .filter(path -> nameOf(path).matches("(?i)[^.].*[.]jar"))
                .toList();
        jars.forEach(onFileAccess);
        return jars;
    }

    private List<Path> list(String part) throws IOException {
        onFileAccess.accept(folder.resolve(part));
        try (Stream<Path> files = Files.list(folder.resolve(part))) {
            return files.sorted().toList();
        } catch (NoSuchFileException | NotDirectoryException absent) {
            return List.of();
        }
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
