package dev.ninegrid.launcher.embedded;

import static dev.ninegrid.launcher.testing.TinyMap.wall;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.launcher.testing.BundledMaps;
import dev.ninegrid.launcher.testing.EmbeddedServerFixture;
import dev.ninegrid.launcher.testing.TinyMap;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.write.ClientMap;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Downloading a local server's map, and reloading it when its file is saved. */
class LocalMapReloadTest extends EmbeddedServerFixture {
    @Test
    void clientWithNothingDownloadsTheWholeTown() throws Exception {
        address = world.open(null).address();

        GameMap fetched = join("Ada").fetchMap(progress -> {}).get();

        assertEquals(BundledMaps.open("town").walls(), fetched.walls());
        assertEquals(
                ClientMap.of(BundledMaps.open("town")).names(), fetched.bundle().names());
        assertEquals(List.of(), fetched.warnings());
    }

    @Test
    void savingReloadsTheMapAndABrokenSaveKeepsTheOldOne() throws Exception {
        GameClient ada = joinAsOwner();
        assertEquals(1, wallsSeenBy(ada));

        Files.writeString(map, "<map orientation=");
        ClientEvent.Notice complaint = next(ClientEvent.Notice.class);
        String error = complaint.text();
        assertTrue(complaint.warning());
        assertTrue(error.contains("old one stays") && error.contains("tiny.tmx"), error);
        assertFalse(error.contains(map.getParent().toString()), error);
        assertEquals(1, wallsSeenBy(ada));

        TinyMap.write(map, wall(30, 0, 20, 20), wall(70, 70, 10, 10));
        next(ClientEvent.MapChanged.class);
        assertEquals(2, wallsSeenBy(ada));
    }

    @Test
    void tilesetThatASaveNeedsIsWatchedForBeforeItExists() throws Exception {
        joinAsOwner();
        Files.writeString(
                map, Files.readString(map).replaceFirst(">", "><tileset firstgid=\"1\" source=\"new.tsx\"/>"));
        assertTrue(next(ClientEvent.Notice.class).text().contains("new.tsx"));

        Files.writeString(
                map.resolveSibling("new.tsx"),
                "<tileset name=\"new\" tilewidth=\"10\" tileheight=\"10\" tilecount=\"0\" columns=\"0\"/>");

        assertEquals("tiny", next(ClientEvent.MapChanged.class).map().name());
    }

    private static int wallsSeenBy(GameClient client) throws Exception {
        return client.fetchMap(progress -> {}).get().walls().size();
    }

    /** A guest is not told why a reload failed. */
    private GameClient joinAsOwner() throws InterruptedException {
        GameClient client = connector.connect(address, endpoint.logins().apply("Ada"), ClientOptions.PLAIN, heard::add);
        next(ClientEvent.Joined.class);
        return client;
    }
}
