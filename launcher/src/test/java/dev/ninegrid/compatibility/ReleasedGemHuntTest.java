package dev.ninegrid.compatibility;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.View;
import dev.ninegrid.launcher.testing.ChestPlayer;
import dev.ninegrid.launcher.testing.TestStorage;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.world.Position;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves of the bundled game from version 0.1.0 carry over. */
@Tag("slow")
class ReleasedGemHuntTest {
    @TempDir
    Path folder;

    /** The fixture's players were saved by another game, so its copy gets Gem Hunt's data as that version stored it. */
    @Test
    void playersKeepScorePowerItemsPlaceAndGoal() throws Exception {
        try (var storage = new TestStorage(TestStorage.Kind.SQLITE, folder);
                var connector = new Connector(1)) {
            Files.copy(
                    Path.of("src/test/compatibility/0.1.0/data/ninegrid.db"),
                    Files.createDirectories(storage.data).resolve("ninegrid.db"));
            storage.execute("""
                    UPDATE players SET map = 'forest', x = 11000, y = 65000, data = '{"gemhunt.item.ruby":"2",
                        "gemhunt.attribute.score":"i31","gemhunt.attribute.power":"i16","gemhunt.attribute.kills":"i3",
                        "gemhunt.attribute.credit":"i4","gemhunt.attribute.health":"i100","stamina":"500"}'
                    WHERE account_id = (SELECT id FROM accounts WHERE name = 'Ada')""");
            storage.execute("""
                    UPDATE players SET map = 'town', x = 66000, y = 68000, data = '{"gemhunt.item.diamond":"1",
                        "gemhunt.attribute.score":"i400","gemhunt.attribute.power":"i40","gemhunt.attribute.kills":"i30"}'
                    WHERE account_id = (SELECT id FROM accounts WHERE name = '李明')""");

            // The second start shows that the Jeweller's old balance is paid out only once.
            for (int start = 0; start < 2; start++) {
                try (GameServer server = storage.start(null)) {
                    View ada = viewWithQuests(ChestPlayer.join(connector, server, "Ada"));
                    assertEquals(new Position(11_000, 65_000), ada.self().position());
                    assertEquals(Map.of("ruby", 2L), ada.items());
                    assertEquals(
                            Map.of("score", 31, "power", 16, "attack", 16, "defence", 0, "gold", 40),
                            ada.ownAttributes());
                    assertEquals("Defeat slimes (3/5)", ada.quests().get(0).step());

                    View li = viewWithQuests(ChestPlayer.join(connector, server, "李明"));
                    assertEquals(Map.of("diamond", 1L), li.items());
                    assertEquals(
                            "Tell the Mayor about the Golem", li.quests().get(0).step());
                }
            }
        }
    }

    private static View viewWithQuests(ChestPlayer joined) throws InterruptedException {
        View view = joined.atLogin();
        while (view.quests().isEmpty()) {
            view = joined.player().next(ClientEvent.Played.class).view();
        }
        return view;
    }
}
