package dev.ninegrid.server.saving;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.server.store.sql.DatabaseStateStamp;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.store.world.WorldCommit;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnsavedChangesTest {
    /** A token under any other key would be read back from an older file as 0, and its changes would be refused. */
    @Test
    void fencingTokensAreStoredUnderTheKeyEpoch(@TempDir Path folder) throws IOException {
        var player = new PlayerSave(1, 7, new SavedPlayer("town", new Position(0, 0), 0, Map.of()), true, false, null);
        var zone = new ZoneSave(2, 9, null, List.of(), Set.of(), Set.of(), ZoneSave.AfterSave.CLOSES);
        var changes = new UnsavedChanges(
                new DatabaseStateStamp("world", "copy", 3, 4),
                5,
                6,
                List.of(new WorldCommit(List.of(player), List.of(zone), List.of())));

        JsonObject commit = JsonParser.parseString(Files.readString(changes.writeIn(folder)))
                .getAsJsonObject()
                .getAsJsonObject("changes")
                .getAsJsonArray("commits")
                .get(0)
                .getAsJsonObject();

        assertEquals(7, tokenOfFirst(commit, "players"));
        assertEquals(9, tokenOfFirst(commit, "zones"));
    }

    private static long tokenOfFirst(JsonObject commit, String saves) {
        return commit.getAsJsonArray(saves)
                .get(0)
                .getAsJsonObject()
                .get("epoch")
                .getAsLong();
    }
}
