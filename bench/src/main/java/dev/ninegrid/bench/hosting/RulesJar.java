package dev.ninegrid.bench.hosting;

import dev.ninegrid.api.Game;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Packs one class of the benchmark as a game's rules. */
public final class RulesJar {
    private RulesJar() {}

    public static void write(Class<? extends Game> game, Path folder) throws IOException {
        String file = game.getName().replace('.', '/') + ".class";
        try (var rules = new JarOutputStream(Files.newOutputStream(
                        Files.createDirectories(folder.resolve("lib")).resolve("rules.jar")));
                InputStream code = Objects.requireNonNull(game.getResourceAsStream("/" + file))) {
            rules.putNextEntry(new JarEntry(file));
            code.transferTo(rules);
            rules.putNextEntry(new JarEntry("META-INF/services/" + Game.class.getName()));
            rules.write(game.getName().getBytes(StandardCharsets.UTF_8));
        }
    }
}
