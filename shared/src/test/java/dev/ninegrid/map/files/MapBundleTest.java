package dev.ninegrid.map.files;

import static dev.ninegrid.map.testing.TestMaps.GREEN;
import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.png;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.map.write.ClientMap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapBundleTest {
    private static final String FLOOR = layer("", properties("collides", "true"), "1,".repeat(12));

    @TempDir
    Path folder;

    private Path write(String name, byte[] content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    private Path write(String name, String text) throws IOException {
        return write(name, text.getBytes(UTF_8));
    }

    @Test
    void clientOpensTheSameMapAndLearnsNoPath() throws Exception {
        Path image = write("private/map/t.png", png(10, 10, (x, y) -> GREEN));
        Path tileset = write("private/game/sets/t.tsx", tileset("").replace("t.png", "../../map/t.png"));
        Path file = write(
                "private/game/levels/cave.tmx",
                tmx(ORTHOGONAL, "<tileset firstgid='1' source='../sets/t.tsx'/>" + FLOOR));
        GameMap server = Maps.open(file);
        MapBundle bundle = ClientMap.of(server);

        GameMap client = Maps.open(MapBundle.of(
                bundle.main(), bundle.names().stream().collect(Collectors.toMap(name -> name, bundle::read))));

        assertEquals(List.of("1.png", "2.png", "cave.tmx"), bundle.names());
        assertEquals(List.of(file, tileset, image), server.files());
        assertEquals(List.of(), client.files());
        assertEquals("cave", client.name());
        assertEquals(server.walls(), client.walls());
        assertEquals(GREEN, pixels(client)[0]);
    }

    @Test
    void absolutePathIsReadFromAReleasedBundleButNeverFromAClientsDisk() throws Exception {
        Path image = write("art/t.png", png(10, 10, (x, y) -> GREEN));
        String map = tmx(ORTHOGONAL, tileset("").replace("t.png", image.toString()) + FLOOR);

        var released = new TestMaps();
        released.files.put(
                MapFileKeys.resolve("", "_absolute/" + image.toString().replace(":", "")), Files.readAllBytes(image));
        assertEquals(GREEN, pixels(released.open(map))[0]);
        GameMap withoutIt = new TestMaps().open(map);
        assertMentions(withoutIt.warnings().get(0), "was not found");
        assertNotEquals(GREEN, pixels(withoutIt)[0]);
    }

    @Test
    void fileThatIsNoImageIsNotPublished() throws Exception {
        write("notes.png", "private notes");
        GameMap map = Maps.open(write("m.tmx", tmx(ORTHOGONAL, tileset("").replace("t.png", "notes.png") + FLOOR)));

        assertEquals(List.of("m.tmx"), map.bundle().names());
        assertMentions(map.warnings().get(0), "m.tmx, line 2", "'notes.png' is not a PNG");
    }

    @ParameterizedTest
    @ValueSource(strings = {"private notes", "{\"key\":\"private notes\"}", "<config key='private notes'/>"})
    void fileThatIsNoTilesetIsRefusedWithoutQuotingIt(String content) throws Exception {
        write("other", content);
        Path file = write("m.tmx", tmx(ORTHOGONAL, "<tileset firstgid='1' source='other'/>"));
        String message = assertThrows(MapException.class, () -> Maps.open(file)).getMessage();

        assertMentions(message, "'other' is not a Tiled tileset");
        assertFalse(message.contains("private notes"));
    }

    @Test
    void filesThatAreMissingAreListedForWatching() throws Exception {
        Path file = write("m.tmx", tmx(ORTHOGONAL, tileset("") + FLOOR));
        assertEquals(List.of(file, folder.resolve("t.png")), Maps.open(file).files());

        write("m.tmx", tmx(ORTHOGONAL, "<tileset firstgid='1' source='t.tsx'/>"));
        assertEquals(
                List.of(file, folder.resolve("t.tsx")),
                assertThrows(MapException.class, () -> Maps.open(file)).files());
    }

    @Test
    void sourceIsNeverAskedForAnythingAboveItsRoot() throws Exception {
        List<String> asked = new ArrayList<>();
        Maps.open("maps/m.tmx", name -> {
            asked.add(name);
            return new ByteArrayInputStream(
                    tmx(ORTHOGONAL, tileset("").replace("t.png", "../../t.png")).getBytes(UTF_8));
        });
        assertEquals(List.of("maps/m.tmx"), asked);
    }

    @Test
    void bundleIsBoundedAndKeepsItsOwnBytes() {
        byte[] bytes = {1};
        MapBundle bundle = MapBundle.of("m", Map.of("m", bytes));
        bytes[0] = 2;
        bundle.read("m")[0] = 3;
        assertArrayEquals(new byte[] {1}, bundle.read("m"));

        Map<String, byte[]> many = IntStream.rangeClosed(0, MapBundle.MAX_FILES)
                .boxed()
                .collect(Collectors.toMap(String::valueOf, i -> bytes));
        assertThrows(IllegalArgumentException.class, () -> MapBundle.of("0", many));
    }
}
