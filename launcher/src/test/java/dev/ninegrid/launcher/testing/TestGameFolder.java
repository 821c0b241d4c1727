package dev.ninegrid.launcher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.api.Game;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a game for a real server to load: the maps east and west, coins, gems, a saved chest, and rules that are one class of the tests. */
public final class TestGameFolder {
    private TestGameFolder() {}

    /** Writes a game of two open maps, each with the given layers. */
    public static Path write(Path game, Class<? extends Game> rules, String layers) throws IOException {
        Files.writeString(Files.createDirectories(game).resolve("game.json"), """
                {"id": "bazaar", "start": "east", "maps": {"west": {}}, "units": {"chest": {"saved": true}},
                 "items": {"coin": {}, "gem": {}}}""");
        for (String map : List.of("east", "west")) {
            Files.writeString(
                    Files.createDirectories(game.resolve("maps")).resolve(map + ".tmx"),
                    "<map orientation='orthogonal' width='20' height='20' tilewidth='10' tileheight='10'>"
                            + "<properties><property name='walls' value='none'/></properties>" + layers
                            + "</map>");
        }
        try (var jar = new ZipOutputStream(Files.newOutputStream(
                        Files.createDirectories(game.resolve("lib")).resolve("rules.jar")));
                InputStream code = rules.getResourceAsStream(rules.getSimpleName() + ".class")) {
            jar.putNextEntry(new ZipEntry(rules.getName().replace('.', '/') + ".class"));
            code.transferTo(jar);
            jar.putNextEntry(new ZipEntry("META-INF/services/" + Game.class.getName()));
            jar.write(rules.getName().getBytes(UTF_8));
        }
        return game;
    }
}
