package dev.ninegrid.server.saving;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The same stories on both databases. */
@ParameterizedClass
@EnumSource(TestDatabases.Kind.class)
@Tag("slow")
class SavingTest {
    private static final Login ADA = Login.accountOrNew("Ada", "correct horse");
    private static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    @Parameter
    TestDatabases.Kind kind;

    private TestDatabases databases;
    private String url;
    private Database database;
    private Scenario world;
    private ScenarioPlayer ada;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        databases = new TestDatabases(folder);
        url = databases.freshUrl(kind);
        database = Database.at(url);
        world = Scenario.with(new ServerSetup(), database);
        ada = world.tryJoining(ADA, PATIENT);
    }

    @AfterEach
    void stop() throws Exception {
        if (database != null) {
            database.close();
        }
        databases.close();
    }

    @Test
    void placeFacingAndStaminaOutlastALogout() {
        ada.client.run(true);
        world.walk(ada, at(1, -25));
        Unit before = ada.self();
        ada.client.close();
        ada.awaitEnd();
        var again = world.tryJoining(ADA, PATIENT);

        assertEquals(
                List.of(before.position(), before.facing()),
                List.of(again.self().position(), again.self().facing()));
        assertEquals(0.5, again.client.own().orElseThrow().stamina(), 0.2);
    }

    @Test
    void crashLosesUnderFiveSecondsOfAWalkAndTheClientComesBackByItself() {
        ada.client.walkTo(at(90, 1));
        world.runFor(Duration.ofMillis(11_800));
        Position fiveSecondsAgo = world.unitsAt(world.zone.frame() - 5 * FrameRate.PER_SECOND)
                .get(0)
                .position();
        world = world.crashAndRestart(new ServerSetup(), database);
        awaitReturn();

        assertTrue(ada.self().position().x() > fiveSecondsAgo.x(), ada.self().toString());
        world.walk(ada, at(40, 5));
        assertEquals(
                List.of(at(40, 5)), world.units().stream().map(Unit::position).toList());
    }

    @Test
    void savedPlaceThatIsNowAWallOrOnAnotherMapIsNotUsed() {
        world.walk(ada, at(20, 20));
        ada.client.close();
        ada.awaitEnd();
        world.changeMap(Scenario.square(100), 32, List.of(Scenario.wall(10, 19, 30, 40)));
        var beside = world.tryJoining(ADA, PATIENT);
        assertEquals(18.7, beside.self().position().tileY(), 0.05);

        beside.client.close();
        beside.awaitEnd();
        world.changeMap(ObstacleMap.map());
        assertEquals(at(1, 1), world.tryJoining(ADA, PATIENT).self().position());
    }

    @Test
    void serverThatDoesNotAnswerLosesItsCopyAndCannotOverwriteTheOther() {
        var other = Scenario.with(new ServerSetup(), database);
        var there = other.tryJoining(ADA, PATIENT);
        other.walk(there, at(-7, -7));
        there.client.close();
        there.awaitEnd();
        ada.client.walkTo(at(30, 30));

        assertEquals(Trouble.TAKEN_OVER, ada.awaitEnd().trouble());
        assertEquals(at(-7, -7), world.tryJoining(ADA, PATIENT).self().position());
    }

    @Test
    void brokenDatabaseIsReportedOncePlayGoesOnAndNothingIsLost() throws Exception {
        var bo = world.join("Bo", at(2, 2));
        breakTable("players");
        world.walk(ada, at(30, 1));
        ada.client.close();
        ada.awaitEnd();

        assertTrue(world.components.health.problem().isPresent());
        assertEquals(Trouble.BUSY, world.tryJoining(ADA, PATIENT).awaitEnd().trouble());
        mendTable("players");
        world.runFor(Duration.ofSeconds(3));
        assertEquals(
                List.of(true, false),
                bo.heard(ClientEvent.Notice.class).stream()
                        .map(ClientEvent.Notice::warning)
                        .toList());
        assertEquals(at(30, 1), world.tryJoining(ADA, PATIENT).self().position());
    }

    @Test
    void thoseWhoWerePlayingCanReconnectWhileTheDatabaseIsDown() throws Exception {
        int unit = ada.id();
        breakTable("accounts");
        ada.client.cut();
        awaitReturn();

        assertEquals(unit, ada.id());
        assertEquals(
                Trouble.BUSY,
                world.tryJoining(Login.guest("Ada"), PATIENT).awaitEnd().trouble());
        mendTable("accounts");
        world.components.adminOrderPoller.poll();
        assertEquals(Optional.empty(), world.components.health.problem());
    }

    @Test
    void ownerPlaysUnsavedWhereTheDatabaseFails() throws Exception {
        breakTable("players");
        var owner = world.tryJoining(Login.owner("Ada", world.components.ownerKey), PATIENT);

        assertEquals(ada.id(), owner.id());
        var second = world.tryJoining(Login.owner("Cy", world.components.ownerKey), PATIENT);
        assertEquals("Cy", second.self().name());
    }

    private void awaitReturn() {
        world.runUntil(() -> !ada.heard(ClientEvent.Reconnected.class).isEmpty());
    }

    /** Fails at once, where a lock or an outage would take its time-out. The store's own tests try those. */
    private void breakTable(String table) throws Exception {
        TestDatabases.execute(url, "ALTER TABLE " + table + " RENAME TO broken");
    }

    private void mendTable(String table) throws Exception {
        TestDatabases.execute(url, "ALTER TABLE broken RENAME TO " + table);
    }
}
