package dev.ninegrid.server.saving;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.server.zone.ZoneSimulation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Servers that share one database, or follow each other on it. The same stories on both databases. */
@ParameterizedClass
@EnumSource(TestDatabases.Kind.class)
@Tag("slow")
class SharedDatabaseTest {
    private static final Attribute<Boolean> BORN = Attribute.flag("born").saved();
    private static final Attribute<Integer> BANK = Attribute.integer("bank", 0).saved();
    private static final Duration SAVED = Duration.ofSeconds(3);

    /** Players start with ten keys. */
    private static final Game BANKING = rules -> {
        rules.declare(BORN, BANK);
        rules.on(Event.PlayerJoined.class, joined -> {
            if (!joined.player().get(BORN)) {
                joined.player().set(BORN, true);
                joined.player().give("key", 10);
            }
        });
        rules.on(Event.Message.class, message -> message.player().give("key", 1));
        rules.on(Event.MessageReturned.class, back -> back.zone().add(BANK, 1));
    };

    @Parameter
    TestDatabases.Kind kind;

    @TempDir
    Path folder;

    private TestDatabases databases;
    private String url;
    private Database database;
    private LoadedGame game;
    private Scenario first;

    @BeforeEach
    void start() throws Exception {
        databases = new TestDatabases(folder);
        url = databases.freshUrl(kind);
        database = Database.at(url);
        Path files = TwoMapGame.writeIn(folder.resolve("game"));
        TwoMapGame.write(files.resolve("game.json"), TwoMapGame.DATA.replace("\"speed\": 2", "\"saved\": true"));
        game = TwoMapGame.load(files, null, BANKING);
        first = Scenario.playing(game, database);
    }

    @AfterEach
    void stop() throws Exception {
        if (database != null) {
            database.close();
        }
        databases.close();
    }

    private static ScenarioPlayer join(Scenario server, String name) {
        return server.tryJoining(Login.owner(name, server.components.ownerKey), ClientOptions.PLAIN);
    }

    private static Zone eastOf(Scenario server) {
        return server.zones.zones().stream()
                .map(ZoneSimulation::api)
                .filter(zone -> zone.map().equals("east"))
                .findAny()
                .orElseThrow();
    }

    private static Player on(Scenario server, String name) {
        return eastOf(server).players().stream()
                .filter(player -> player.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static void pay(Scenario server, String from, String to, int keys) {
        assertTrue(on(server, from).take("key", keys));
        on(server, to).give("key", keys);
    }

    private Map<String, String> savedKeys() throws StoreException {
        return database.saves().valuesOf("game.item.key");
    }

    @Test
    void accountThatEntersElsewhereIsHandedOverWithItsLastChanges() throws Exception {
        ScenarioPlayer ada = join(first, "Ada");
        ScenarioPlayer bo = join(first, "Bo");
        Scenario second = first.beside(game, database);
        first.runFor(SAVED);
        int zone = bo.view().map().zone();

        pay(first, "Bo", "Ada", 4);
        join(second, "Ada");

        assertEquals(Trouble.TAKEN_OVER, ada.awaitEnd().trouble());
        assertEquals(14, on(second, "Ada").count("key"));
        first.runFor(SAVED);
        assertEquals(Map.of("Ada", "14", "Bo", "6"), savedKeys());
        assertEquals(zone, bo.view().map().zone());
    }

    @Test
    void serverThatWakesUpAfterItWasTakenForDeadSavesNoHalfOfADeal() throws Exception {
        join(first, "Ada");
        ScenarioPlayer bo = join(first, "Bo");
        first.runFor(SAVED);
        first.gateIsBusy = true;
        Scenario second = first.beside(game, database);
        join(second, "Ada");
        eastOf(second).set(BANK, 1);

        pay(first, "Ada", "Bo", 9);
        eastOf(first).set(BANK, 99);
        first.gateIsBusy = false;
        first.runFor(Duration.ofSeconds(10));

        assertEquals(Map.of("Ada", "10", "Bo", "10"), savedKeys());
        assertEquals(1, eastOf(second).get(BANK));
        assertEquals(1, first.components.sqlStore.refusals());
        assertTrue(bo.isConnected());
    }

    @Test
    void runningServerKeepsItsZonesAndADeadOnesAreTakenOver() {
        first.runFor(Duration.ofSeconds(1));
        eastOf(first).set(BANK, 7);
        eastOf(first).spawn("rat", new Point(3, 3)).give("key", 2);
        Scenario second = first.beside(game, database);
        first.runFor(Duration.ofSeconds(8));
        assertEquals(
                List.of(0, 0),
                List.of(eastOf(second).get(BANK), eastOf(second).units().size()));
        assertEquals(0, first.components.sqlStore.refusals());

        first.crash();
        Scenario third = first.beside(game, database);
        third.runFor(Duration.ofSeconds(6));

        assertEquals(7, eastOf(third).get(BANK));
        assertEquals(Map.of("key", 2), eastOf(third).units().get(0).items());
    }

    @Test
    void messageReachesAPlayerOnTheOtherServerOnce() throws Exception {
        join(first, "Ada");
        Scenario second = first.beside(game, database);
        join(second, "Bo");

        on(first, "Ada").take("key", 1);
        eastOf(first).send("Bo", "key", "");
        first.runFor(Duration.ofSeconds(8));

        assertEquals(Map.of("Ada", "9", "Bo", "11"), savedKeys());
        assertEquals(
                List.of(),
                database.messages()
                        .after(database.accounts().find("Bo").orElseThrow().id(), "game", 0, 10));
    }

    @Test
    void stopWhileTheDatabaseIsDownKeepsTheChangesOnDiskForTheNextStart() throws Exception {
        join(first, "Ada");
        join(first, "Bo");
        first.runFor(SAVED);
        TestDatabases.execute(url, "ALTER TABLE units RENAME TO broken");
        on(first, "Ada").take("key", 3);
        eastOf(first).spawn("rat", new Point(3, 3)).give("key", 2);
        eastOf(first).send("Bo", "key", "");
        first.zones.stopAll();
        first.zones.runTasks();
        Path data = folder.resolve("data");

        Path file =
                first.components.sqlStore.close(System.nanoTime()).orElseThrow().writeIn(data);
        first.crash();
        assertThrows(StoreException.class, () -> UnsavedChanges.recover(data, database));
        TestDatabases.execute(url, "ALTER TABLE broken RENAME TO units");
        String content = Files.readString(file);
        UnsavedChanges.recover(data, database);
        // As after a crash between the write and the file's deletion.
        Files.writeString(file, content);
        UnsavedChanges.recover(data, database);

        Scenario next = first.beside(game, database);
        join(next, "Bo");
        next.runFor(SAVED);
        assertEquals(Map.of("Ada", "7", "Bo", "11"), savedKeys());
        assertEquals(Map.of("key", 2), eastOf(next).units().get(0).items());
        assertFalse(Files.exists(file));
    }

    @Test
    void damagedRowHarmsOnlyItsOwner() throws Exception {
        ScenarioPlayer broken = join(first, "Broken");
        int damaged = eastOf(first).spawn("rat", new Point(3, 3)).id();
        eastOf(first).spawn("rat", new Point(4, 4));
        broken.client.close();
        first.runFor(SAVED);
        first.crash();
        TestDatabases.execute(url, "UPDATE players SET data = '{\"game.item.key\":\"1\",'");
        TestDatabases.execute(url, "UPDATE units SET data = '[' WHERE id = " + damaged);

        Scenario next = first.beside(game, database);
        next.runFor(Duration.ofSeconds(6));

        assertTrue(join(next, "Broken").awaitEnd().toString().contains("saved data is damaged"));
        assertTrue(join(next, "Bo").isConnected());
        next.runFor(SAVED);
        assertEquals(Optional.empty(), next.components.health.problem());
        assertEquals(Map.of("Bo", "10"), savedKeys());
        assertEquals(
                List.of("rat", "player"),
                eastOf(next).units().stream().map(unit -> unit.kind()).toList());
    }

    @Test
    void messageForNobodyComesBackOnceThoughItsServerCrashes() throws Exception {
        join(first, "Ada");
        on(first, "Ada").take("key", 1);
        eastOf(first).send("Nobdy", "key", "");
        first.gateIsBusy = true;
        first.runFor(Duration.ofMillis(100));
        first.crash();
        assertEquals(Map.of("Ada", "9"), savedKeys());

        for (int start = 0; start < 2; start++) {
            Scenario next = first.beside(game, database);
            next.runFor(Duration.ofSeconds(9));
            assertEquals(1, eastOf(next).get(BANK));
            next.crash();
        }
    }

    @Test
    void keyNeverLeadsToASecondCopyOnAnotherServer() {
        join(first, "Ada");
        on(first, "Ada").moveToInstance("west", "ours");
        Scenario second = first.beside(game, database);
        ScenarioPlayer bo = join(second, "Bo");

        on(second, "Bo").moveToInstance("west", "ours");
        first.runFor(Duration.ofSeconds(4));

        assertEquals("east", bo.view().map().name());
        assertTrue(ClusterFixture.noticesOf(bo).toString().contains("open on another server"));
    }

    @Test
    void pausedZoneStillSaves() throws Exception {
        ScenarioPlayer ada = join(first, "Ada");
        var unused = ada.client.debugger().order(Wire.DebugOrder.newBuilder().setSlowness(0));
        first.runFor(SAVED);
        long frame = eastOf(first).frame();

        on(first, "Ada").give("key", 1);
        first.runFor(SAVED);

        assertEquals(frame, eastOf(first).frame());
        assertEquals(Map.of("Ada", "11"), savedKeys());
    }
}
