package dev.ninegrid.server.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.map.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceSourceTest {
    private static final String PACKAGE = "dev/ninegrid/server/game/";
    private static final String MAP = """
            <map orientation='orthogonal' width='4' height='4' tilewidth='10' tileheight='10'>
             <objectgroup><object type='Fence' width='10' height='10'/></objectgroup></map>""";
    private static final String PROJECT = """
            {"propertyTypes":[{"type":"class","name":"Fence","members":[{"name":"collides","value":true}]}]}""";

    @TempDir
    Path folder;

    static final class Anchor {}

    private static Map<String, byte[]> resources() throws IOException {
        String anchor = "ResourceSourceTest$Anchor.class";
        try (InputStream in = Anchor.class.getResourceAsStream(anchor)) {
            return Map.of(
                    PACKAGE + anchor, in.readAllBytes(),
                    PACKAGE + "maps/north/a b.tmx", MAP.getBytes(UTF_8),
                    PACKAGE + "my.tiled-project", PROJECT.getBytes(UTF_8));
        }
    }

    private static int wallsIn(Path classPath) throws Exception {
        try (var loader = new URLClassLoader(new URL[] {classPath.toUri().toURL()}, null)) {
            String map = "maps/north/a b.tmx";
            return Maps.open(map, new ResourceMapSource(loader.loadClass(Anchor.class.getName()), map))
                    .walls()
                    .size();
        }
    }

    @Test
    void projectIsFoundInAJar() throws Exception {
        Path file = folder.resolve("my game.jar");
        try (var jar = new JarOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> resource : resources().entrySet()) {
                jar.putNextEntry(new JarEntry(resource.getKey()));
                jar.write(resource.getValue());
            }
        }

        assertEquals(1, wallsIn(file));
    }

    @Test
    void projectIsFoundInAFolderOfClasses() throws Exception {
        Path classes = folder.resolve("my classes");
        for (Map.Entry<String, byte[]> resource : resources().entrySet()) {
            Path file = classes.resolve(resource.getKey());
            Files.createDirectories(file.getParent());
            Files.write(file, resource.getValue());
        }

        assertEquals(1, wallsIn(classes));
    }
}
