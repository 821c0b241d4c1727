package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.files.DiskMapFolder;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.files.MapFileKeys;
import dev.ninegrid.map.files.MapFolder;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.map.read.MapFileLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens Tiled maps, in XML or JSON, and the Moving AI Lab's grid maps. No pixels are decoded until a map is painted.
 */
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
    public static GameMap open(Path file, ServedFileRoot folder, WallNames walls) throws MapException {
        return openOnDisk(file, folder, walls);
    }

    private static GameMap openOnDisk(Path file, @Nullable ServedFileRoot folder, WallNames walls) throws MapException {
        Path name = file.getFileName();
        if (name == null || Files.isDirectory(file)) {
            throw new MapException(MapText.printable(file + ": this is a folder. Give the path of a map file."));
        }
        var disk = new DiskMapFolder(file, folder, new ArrayList<>());
        return open(name.toString(), disk, disk.sought(), walls);
    }

    /** Opens a map from its bundle alone, which may be untrusted. No file on disk is read. */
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
        return open(MapFileKeys.fileName(mainFile), new MapSourceFolder(mainFile, source), List.of(), walls);
    }

    private static GameMap open(String key, MapFolder folder, List<Path> sought, WallNames walls) throws MapException {
        var files = new MapFileLoader(folder);
        try {
            TileMap map = files.readMap(key);
            return new GameMap(
                    map, MapBundle.withoutCopying(key, files.kept()), files.warnings(), files.unused(), sought, walls);
        } catch (BadMapException e) {
            throw new MapException(e.getMessage(), sought);
        }
    }
}
