package dev.ninegrid.client.prediction;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Correction;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.RandomInputs;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Players at 200 ms round trip, 30 ms jitter and 5% loss. docs/netcode.md quotes what it prints. */
@ParameterizedClass
@EnumSource
@Tag("slow")
class BadNetworkTest {
    private static final int PLAYERS = Integer.getInteger("ninegrid.soakPlayers", 20);
    private static final int SOAK_MINUTES = Integer.getInteger("ninegrid.soakMinutes", 1);
    private static final Duration BEAT = Duration.ofMillis(50);

    private final SyncMode mode;
    private final GameMap map = ObstacleMap.map();
    private final Scenario world = Scenario.on(map);
    private final ToDoubleFunction<Position> clearance = ObstacleMap.clearance(map);
    private final SplittableRandom random = new SplittableRandom(11);
    private final List<ScenarioPlayer> players = new ArrayList<>();

    BadNetworkTest(SyncMode mode) {
        this.mode = mode;
        var options = ClientOptions.PLAIN.withSync(mode).withPredicting(true).withNetwork(ObstacleMap.BAD);
        for (int index = 0; index < PLAYERS; index++) {
            players.add(world.beginJoining("P" + index, at(2 + 0.8 * index, 44), options.withSeed(index)));
        }
        world.runUntil(() -> players.stream()
                .allMatch(player ->
                        player.client.own().filter(OwnUnit::isPredicted).isPresent()));
    }

    @Test
    @Timeout(value = 6, unit = TimeUnit.MINUTES)
    void afterMinutesOfClicksSteeringAndKnockbacksEveryoneAgreesWithTheServer() {
        play(Duration.ofMinutes(SOAK_MINUTES), true);

        assertEveryoneAgreesOnceAllStop();
        assertTrue(corrections().stream()
                        .filter(made -> made.cause() == Correction.Cause.KNOCKBACK)
                        .count()
                > (long) PLAYERS * SOAK_MINUTES);
        report("with knockbacks");
    }

    @Test
    void withoutKnockbacks99PercentOfCorrectionsAreUnderAQuarterOfATile() {
        play(Duration.ofMinutes(Math.min(2, SOAK_MINUTES)), false);

        report("without knockbacks");
        assertTrue(checks() > 100L * PLAYERS);
        List<Correction> large =
                corrections().stream().filter(made -> made.size() >= 250).toList();
        assertTrue(large.size() <= corrections().size() / 100, large.toString());
    }

    /** Inputs then have only TCP, where a loss makes them late. It shows that the test above can fail. */
    @Test
    void withUdpBlockedLateInputsAreCorrectedAndEveryoneStillAgrees() {
        players.forEach(
                player -> player.configure(options -> options.withNetwork(ObstacleMap.BAD.withUdpBlocked(true))));
        play(Duration.ofSeconds(40), false);

        assertEveryoneAgreesOnceAllStop();
        report("with UDP blocked");
        assertTrue(corrections().stream()
                .anyMatch(made -> made.size() >= 250 && made.cause() == Correction.Cause.LATE_INPUT));
    }

    private void assertEveryoneAgreesOnceAllStop() {
        players.forEach(player -> player.client.stop());
        world.runFor(Duration.ofSeconds(10));

        assertTrue(world.units().stream().noneMatch(Unit::isMoving));
        for (ScenarioPlayer player : players) {
            assertTrue(player.isConnected());
            assertEquals(0, player.client.stats().desyncs());
            assertEquals(mode, player.view().sync());
            world.assertMatchesServer(player.view());
            assertEquals(player.self(), player.client.own().orElseThrow().unit());
            assertEquals(player.self().position(), player.drawn());
        }
    }

    private void play(Duration length, boolean knockbacks) {
        long checkedFrame = world.zone.frame();
        for (long beat = 0; beat < length.dividedBy(BEAT); beat++) {
            for (ScenarioPlayer player : players) {
                if (random.nextInt(20) == 0) {
                    act(player.client, knockbacks);
                }
            }
            world.runFor(BEAT);
            while (checkedFrame < world.zone.frame()) {
                world.unitsAt(++checkedFrame).forEach(unit -> assertClear(unit, map.unitRadius()));
            }
            ScenarioPlayer watcher = players.get((int) (beat % PLAYERS));
            assertClear(watcher.client.own().orElseThrow().unit(), map.unitRadius());
            players.forEach(
                    player -> assertTrue(clearance.applyAsDouble(player.drawn()) > 0, player.drawn()::toString));
            watcher.view().units().forEach(unit -> assertClear(unit, 1));
        }
    }

    private void act(GameClient client, boolean knockbacks) {
        if (knockbacks && random.nextInt(20) == 0) {
            var unused = client.knockBack(random.nextInt(360), random.nextInt(1_000, 8_000));
        } else {
            RandomInputs.act(client, random);
        }
    }

    private void assertClear(Unit unit, int distance) {
        assertTrue(clearance.applyAsDouble(unit.position()) >= distance, unit::toString);
    }

    private List<Correction> corrections() {
        return players.stream().flatMap(player -> player.corrections().stream()).toList();
    }

    private long checks() {
        return players.stream()
                .mapToLong(player -> player.client.corrections().checks())
                .sum();
    }

    private void report(String run) {
        System.out.println(mode + " " + run + ": " + checks() + " checks, corrections "
                + corrections().stream()
                        .collect(Collectors.groupingBy(Correction::cause, TreeMap::new, Collectors.counting()))
                + ", of a quarter tile or more "
                + corrections().stream().filter(made -> made.size() >= 250).count());
    }
}
