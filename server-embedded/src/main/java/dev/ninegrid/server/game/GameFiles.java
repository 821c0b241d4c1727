package dev.ninegrid.server.game;

import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.geometry.WallNames;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The source of a game's data, art and maps: a folder or class-path resources. */
interface GameFiles {
    /** In order of preference, since a JSON tileset may have the same name as a map. */
    List<String> MAP_EXTENSIONS = List.of(".tmx", ".tmj", ".json", ".map");

    /**
     * Reads a file by a path with forward slashes. It reads at most {@code limit + 1} bytes, so that the caller can
     * detect a larger file.
     */
    byte[] read(String path, int limit) throws IOException, GameException;

    boolean hasMap(String name) throws IOException;

    Optional<GameMap> map(String name, WallNames walls) throws MapException, IOException;

    /** A map's name in the letter case of its folders and its file. */
    default String spellingOf(String map) throws IOException {
        return map;
    }

    /** The name of the game's only map; empty if it has none or several. */
    Optional<String> onlyMap() throws IOException;
}
