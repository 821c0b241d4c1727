package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.Text;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.map.read.Folder;
import dev.ninegrid.map.read.Keys;
import dev.ninegrid.map.read.MapFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens maps: Tiled's, in XML or JSON, and the Moving AI Lab's. No pixels are decoded until a map is painted. */
public final class Maps {
    private Maps() {}

    /** Opens a map on disk, and the files that it names. Messages name files by the path given here. */
    public static GameMap open(Path file) throws MapException {
        return open(file, WallNames.NONE);
    }

    @Internal
    public static GameMap open(Path file, WallNames walls) throws MapException {
        return openOnDisk(file, null, walls);
    }

    /** Opens a map on disk for a server, and refuses it if any of its files is outside the folder. */
    @Internal
    public static GameMap open(Path file, AssetFolder folder, WallNames walls) throws MapException {
        return openOnDisk(file, folder, walls);
    }

    private static GameMap openOnDisk(Path file, @Nullable AssetFolder folder, WallNames walls) throws MapException {
        Path name = file.getFileName();
        if (name == null || Files.isDirectory(file)) {
            throw new MapException(Text.printable(file + ": this is a folder. Give the path of a map file."));
        }
        var disk = new Disk(file, folder, new ArrayList<>());
        return open(name.toString(), disk, disk.sought(), walls);
    }

    /** Opens a map from its bundle alone, which may come from anyone. The disk is never touched. */
    @Internal
    public static GameMap open(MapBundle bundle) throws MapException {
        return open(bundle.main(), bundle::open);
    }

    /** Opens a map whose files all come from the source. */
    public static GameMap open(String mainFile, MapSource source) throws MapException {
        return open(mainFile, source, WallNames.NONE);
    }

    @Internal
    public static GameMap open(String mainFile, MapSource source, WallNames walls) throws MapException {
        return open(Keys.fileName(mainFile), new Sourced(mainFile, source), List.of(), walls);
    }

    private static GameMap open(String key, Folder folder, List<Path> sought, WallNames walls) throws MapException {
        var files = new MapFiles(folder);
        try {
            TileMap map = files.readMap(key);
            return new GameMap(map, new MapBundle(key, files.kept()), files.warnings(), sought, walls);
        } catch (BadMapException e) {
            throw new MapException(e.getMessage(), sought);
        }
    }

    private record Disk(Path main, @Nullable AssetFolder folder, List<Path> sought) implements Folder {
        @Override
        public InputStream open(String key) throws IOException {
            Path file;
            try {
                file = main.resolveSibling(key);
            } catch (InvalidPathException e) {
                throw new FileNotFoundException(key);
            }
            sought.add(file.toAbsolutePath().normalize());
            Optional<String> problem = folder == null ? Optional.empty() : folder.problemWith(file);
            if (problem.isPresent()) {
                throw new BadMapException(main.toString(), "the file " + Text.quote(key) + " " + problem.get());
            }
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("Not a plain file."); // A pipe or a device might never end.
            }
            return Files.newInputStream(file);
        }

        @Override
        public String describe(String key) {
            try {
                return main.resolveSibling(key).normalize().toString();
            } catch (InvalidPathException e) {
                return key;
            }
        }
    }

    private record Sourced(String main, MapSource source) implements Folder {
        @Override
        public InputStream open(String key) throws IOException {
            String name = describe(key);
            InputStream in = (name + "/").startsWith("../") ? null : source.open(name);
            if (in == null) { // As Class.getResourceAsStream answers.
                throw new FileNotFoundException(name);
            }
            return in;
        }

        @Override
        public String describe(String key) {
            // Recordings of the first release keep files that a map names by absolute paths under this name.
            return Keys.isAbsolute(key)
                    ? Keys.resolve("", "_absolute/" + key.replace(":", ""))
                    : Keys.resolve(main, key);
        }
    }
}
