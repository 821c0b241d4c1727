package dev.ninegrid.server.game;

import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameDataReader;
import dev.ninegrid.game.GameException;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.geometry.WallNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Finds the game whose {@code maps} folder holds a map, so that the map has the same walls when it is opened alone. */
public final class EnclosingGameFinder {
    private EnclosingGameFinder() {}

    /** Reports each file that it reads or looks for to {@code onFileAccess}. */
    public static WallNames wallsFor(Path map, Consumer<Path> onFileAccess) throws MapException {
        for (Path folder = map.toAbsolutePath().normalize().getParent(); folder != null; folder = folder.getParent()) {
            if (folder.endsWith("maps")) {
                Path file = folder.resolveSibling(GameData.FILE);
                onFileAccess.accept(file);
                if (Files.isRegularFile(file)) {
                    return wallsIn(file);
                }
            }
        }
        return WallNames.NONE;
    }

    private static WallNames wallsIn(Path file) throws MapException {
        try (InputStream in = Files.newInputStream(file)) {
            return GameLoader.wallNamesOf(GameDataReader.readWalls(in.readNBytes(GameDataReader.MAX_BYTES + 1)));
        } catch (GameException broken) {
            throw new MapException("The map's walls depend on " + file + ". " + broken.getMessage());
        } catch (IOException unreadable) {
            throw new MapException(file + " cannot be read (" + unreadable + "). Check its permissions.");
        }
    }
}
