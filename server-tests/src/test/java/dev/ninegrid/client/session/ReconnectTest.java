package dev.ninegrid.client.session;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.FakeConnection;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ReconnectTest {
    private static final String PASSWORD = "correct horse";
    private static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    private final Database database = Scenario.newDatabase();
    private final Scenario world = Scenario.with(new ServerSetup(), database);
    private final ScenarioPlayer bo = world.join("Bo", at(3, 3));

    @AfterEach
    void closeDatabase() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void resumingBesideAHalfOpenSocketKeepsOneUnitAndNobodySeesALeave(boolean hasAccount) {
        var ada = world.tryJoining(hasAccount ? Login.newAccount("Ada", PASSWORD) : Login.guest("Ada"), PATIENT);
        int unit = ada.id();
        FakeConnection first = ada.cable;
        first.severed = true;
        ada.client.cut();
        awaitReturn(ada);
        var unused = first.serverEnd.close();
        world.walk(ada, at(9, 9));

        assertEquals(unit, ada.id());
        assertEquals(at(9, 9), bo.positionOf(ada));
        assertEquals(2, world.units().size());
        assertFalse(bo.view().unit(unit).orElseThrow().away());
        assertEquals(List.of(), bo.heard(ClientEvent.Left.class));
    }

    @Test
    void secondLoginTakesOverAndTheFirstIsToldAndDoesNotFightBack() {
        var first = world.tryJoining(Login.newAccount("Ada", PASSWORD), PATIENT);
        world.walk(first, at(6, 6));
        var second = world.tryJoining(Login.account("Ada", PASSWORD), PATIENT);
        world.runFor(Duration.ofSeconds(20));
        world.walk(second, at(9, 9));

        assertEquals(Trouble.TAKEN_OVER, first.awaitEnd().trouble());
        assertTrue(first.awaitEnd().reason().contains("somewhere else"));
        assertEquals(List.of(), first.heard(ClientEvent.Reconnecting.class));
        assertEquals(first.id(), second.id());
        assertEquals(at(9, 9), bo.positionOf(second));
        assertEquals(List.of(), bo.heard(ClientEvent.Left.class));
    }

    @Test
    void clientThatMissedTheTakeoverDoesNotFightBackEither() {
        var first = world.tryJoining(Login.newAccount("Ada", PASSWORD), PATIENT);
        first.cable.severed = true;
        var second = world.tryJoining(Login.account("Ada", PASSWORD), PATIENT);

        assertEquals(Trouble.TAKEN_OVER, first.awaitEnd().trouble());
        assertEquals(List.of(), second.heard(ClientEvent.Reconnecting.class));
    }

    @ParameterizedTest
    @EnumSource(SyncMode.class)
    void droppedUnitStandsAsAwayUntilItsPlayerIsBack(SyncMode mode) {
        var watcher = world.join("Cy", at(2, 2), ClientOptions.PLAIN.withSync(mode));
        var ada = world.tryJoining(Login.guest("Ada"), PATIENT.withSync(mode));
        ada.client.walkTo(at(25, 1));
        world.runFor(Duration.ofSeconds(1));
        goOffline(ada);
        world.runFor(Duration.ofSeconds(20));

        Unit standing = watcher.view().unit(ada.id()).orElseThrow();
        assertTrue(
                standing.away() && !standing.isMoving() && standing.position().x() < 7_000, standing.toString());
        ada.offline = false;
        awaitReturn(ada);
        world.runFor(Duration.ofSeconds(1));
        assertEquals(standing.withAway(false), watcher.view().unit(ada.id()).orElseThrow());
        assertEquals(0, watcher.client.stats().desyncs());
    }

    @Test
    void unitGoesWhenTheGraceIsOverAndComesBackWhereItStood() {
        var ada = world.tryJoining(Login.newAccount("Ada", PASSWORD), PATIENT);
        world.walk(ada, at(9, 9));
        goOffline(ada);
        world.runFor(Duration.ofSeconds(29));
        assertTrue(bo.sees(ada));
        world.runFor(Duration.ofSeconds(2));
        assertFalse(bo.sees(ada));
        assertEquals(1, world.gate.population());

        ada.offline = false;
        awaitReturn(ada);
        assertEquals(at(9, 9), ada.self().position());
    }

    @Test
    void loggingOutRemovesTheUnitAtOnce() {
        var ada = world.tryJoining(Login.newAccount("Ada", PASSWORD), PATIENT);
        ada.client.close();
        world.runFor(Duration.ofMillis(200));

        assertEquals("Ada", bo.heard(ClientEvent.Left.class).get(0).unit().name());
        assertTrue(ada.awaitEnd().requested());
    }

    @Test
    void pausesGrowToFiveSecondsAndPatienceEnds() {
        var ada = world.tryJoining(
                Login.guest("Ada"), ClientOptions.PLAIN.withReconnect(new Reconnect(Duration.ofMinutes(1), true)));
        long start = world.clock.nanoTime();
        goOffline(ada);

        assertEquals(Trouble.LINK_LOST, ada.awaitEnd().trouble());
        assertEquals(60, (world.clock.nanoTime() - start) / 1e9, 0.1);
        List<Long> pauses = ada.heard(ClientEvent.Reconnecting.class).stream()
                .map(retry -> retry.delay().toMillis())
                .toList();
        assertTrue(
                pauses.get(0) <= 250 && pauses.get(5) >= 2_500 && Collections.max(pauses) <= 5_000, pauses.toString());
    }

    @Test
    void clickMadeWhileOfflineIsCarriedOutAndChatIsAskedToWait() {
        var ada = world.tryJoining(Login.guest("Ada"), PATIENT);
        goOffline(ada);
        ada.client.walkTo(at(20, 20));
        int input = ada.client.walkTo(at(5, 8));
        CompletableFuture<Void> line = ada.client.say("anyone?");
        world.runFor(Duration.ofSeconds(2));
        ada.offline = false;
        world.runUntil(() -> ada.view().lastInput() == input && !ada.self().isMoving());

        assertEquals(at(5, 8), ada.self().position());
        assertTrue(((ClientException)
                        assertThrows(CompletionException.class, line::join).getCause())
                .retryAfter()
                .isPresent());
    }

    @Test
    void predictionCarriesOnAfterAReconnect() {
        world.changeMap(ObstacleMap.map());
        var ada = world.join(
                "Ada",
                at(4, 44),
                ObstacleMap.FAR_AWAY.withReconnect(Reconnect.BRIEFLY).withPredicting(true));
        ada.client.cut();
        awaitReturn(ada);
        world.runFor(Duration.ofSeconds(3));
        world.walk(ada, at(20, 44));

        assertTrue(ada.client.own().orElseThrow().isPredicted());
        assertEquals(at(20, 44), ada.drawn());
        assertEquals(List.of(), ada.corrections());
    }

    @Test
    void onlyAPatientClientWaitsForAServerThatSaysItStops() {
        var patient = world.tryJoining(Login.guest("Ada"), PATIENT);
        var brief = world.tryJoining(Login.guest("Cy"), ClientOptions.PLAIN.withReconnect(Reconnect.BRIEFLY));
        world.components.acceptor.disconnectAll(Wire.Closed.Code.STOPPING, UserMessage.plain("Good night."));

        assertEquals(Trouble.SERVER_STOPPED, brief.awaitEnd().trouble());
        awaitReturn(patient);
    }

    @Test
    void stormOfDropsAndReturnsLeavesEachPlayerOneUnit() {
        var random = new SplittableRandom(5);
        List<ScenarioPlayer> crowd = IntStream.range(0, 20)
                .mapToObj(index -> world.beginJoining(Login.guest("P" + index), PATIENT))
                .toList();
        world.runFor(Duration.ofSeconds(1));
        for (int blow = 0; blow < 400; blow++) {
            ScenarioPlayer victim = crowd.get(random.nextInt(crowd.size()));
            victim.cable.severed = random.nextBoolean();
            victim.client.walkTo(at(random.nextInt(-40, 40), 5));
            victim.client.cut();
            world.runFor(Duration.ofMillis(random.nextInt(60)));
        }
        world.runFor(Duration.ofSeconds(25));

        assertEquals(
                IntStream.rangeClosed(1, 21).boxed().toList(),
                world.units().stream()
                        .filter(unit -> !unit.away())
                        .map(Unit::id)
                        .toList());
        assertEquals(0, bo.client.stats().desyncs());
        assertEquals(bo.view().frame(), bo.client.stats().frames());
    }

    private void goOffline(ScenarioPlayer player) {
        player.offline = true;
        player.client.cut();
        world.runFor(Duration.ofMillis(10));
    }

    private void awaitReturn(ScenarioPlayer player) {
        world.runUntil(() -> !player.heard(ClientEvent.Reconnected.class).isEmpty());
    }
}
