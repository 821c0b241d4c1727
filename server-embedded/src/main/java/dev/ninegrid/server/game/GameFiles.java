package dev.ninegrid.server.game;

import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.geometry.WallNames;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Where a game's data, art and maps lie. */
interface GameFiles {
    /** In order of preference, since a tileset may share a map's name and be JSON too. */
    List<String> MAP_EXTENSIONS = List.of(".tmx", ".tmj", ".json", ".map");

    /** By a path with forward slashes. It reads one byte more than the limit at most. */
    byte[] read(String path, int limit) throws IOException, GameException;

    boolean hasMap(String name) throws IOException;

    Optional<GameMap> map(String name, WallNames walls) throws MapException, IOException;

    /** A map's name in the letter case of its folders and its file. */
    default String spellingOf(String map) throws IOException {
        return map;
    }

    /** Empty unless it has just one. */
    Optional<String> onlyMap() throws IOException;
}
