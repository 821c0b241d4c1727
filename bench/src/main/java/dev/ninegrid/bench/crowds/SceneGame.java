package dev.ninegrid.bench.crowds;

import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Turns a scene's layout into a game without rules, by way of the files that a game's author would write. */
final class SceneGame {
    /** The kinds of unit with and without a radius. */
    static final String BODY = "body";

    static final String GHOST = "ghost";

    private static final String DATA =
            """
            {"units": {"%s": {"speed": %s, "radius": %s}, "%s": {"speed": %s}}}""".formatted(BODY, CrowdSimulation.SPEED, tiles(CrowdSimulation.RADIUS), GHOST, CrowdSimulation.SPEED);

    private SceneGame() {}

    static GameVersion load(SceneLayout arena) {
        try {
            Path folder = Files.createTempDirectory("ninegrid-crowd");
            Path maps = Files.createDirectory(folder.resolve("maps"));
            Path map = Files.writeString(maps.resolve("arena.tmx"), tmxOf(arena));
            Path data = Files.writeString(folder.resolve("game.json"), DATA);
            try {
                return new GameLoader(null, file -> {})
                        .folder(folder, List.of())
                        .gameVersion();
            } finally {
                for (Path file : List.of(data, map, maps, folder)) {
                    Files.delete(file);
                }
            }
        } catch (IOException | GameException failure) {
            throw new IllegalStateException("Cannot set up the benchmark's game: " + failure.getMessage(), failure);
        }
    }

    private static String tmxOf(SceneLayout arena) {
        return """
                <map orientation='orthogonal' width='%s' height='%s' tilewidth='1' tileheight='1'>
                <objectgroup name='Collisions'>%s</objectgroup></map>""".formatted(
                        arena.bounds().width() / Position.PER_TILE,
                        arena.bounds().height() / Position.PER_TILE,
                        arena.walls().stream().map(SceneGame::objectOf).collect(Collectors.joining()));
    }

    private static String objectOf(Bounds wall) {
        return "<object x='%s' y='%s' width='%s' height='%s'/>"
                .formatted(tiles(wall.minX()), tiles(wall.minY()), tiles(wall.width()), tiles(wall.height()));
    }

    private static double tiles(int thousandths) {
        return (double) thousandths / Position.PER_TILE;
    }
}
