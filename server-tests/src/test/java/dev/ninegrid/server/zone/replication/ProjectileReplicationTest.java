package dev.ninegrid.server.zone.replication;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.ArcheryGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class ProjectileReplicationTest {
    @TempDir
    Path folder;

    private final List<Event.Hit> hits = new ArrayList<>();

    private LoadedGame game() {
        return TwoMapGame.load(ArcheryGame.writeIn(folder), null, rules -> rules.on(Event.Hit.class, hits::add));
    }

    @ParameterizedTest
    @EnumSource
    void projectileIsDrawnStraightOverWaterUpToItsTarget(SyncMode mode) {
        var world = Scenario.playing(game(), Scenario.newDatabase());
        ScenarioPlayer ada =
                world.join("Ada", at(5, 20), ClientOptions.PLAIN.withSync(mode).withPredicting(true));
        Zone zone = world.zone.api();
        Unit archer = zone.spawn("wolf", new Point(2, 35));
        Unit target = zone.spawn("wolf", new Point(38, 35));
        for (String kind : List.of("arrow", "bolt")) {
            world.runFor(Duration.ofSeconds(1));
            int id = zone.launch(kind, archer, target.position(), 50).id();
            var drawn = new ArrayList<Position>();
            world.runUntil(() -> {
                ada.view().unit(id).ifPresent(unit -> drawn.add(ada.view().drawnAt(unit, ada.client.clockNanos())));
                return !drawn.isEmpty() && ada.view().unit(id).isEmpty();
            });

            assertTrue(drawn.stream().allMatch(point -> point.y() == 35_000));
            assertTrue(IntStream.range(1, drawn.size())
                    .map(index -> drawn.get(index).x() - drawn.get(index - 1).x())
                    .allMatch(step -> step >= 0 && step < 1_000));
            assertEquals(2_000, drawn.get(0).x(), 500, kind + " sets off from its shooter");
            assertEquals(37_500, drawn.get(drawn.size() - 1).x(), 500, kind + " ends at its target");
        }
        assertEquals(0, ada.client.stats().desyncs());
    }

    @ParameterizedTest
    @CsvSource({"FRAMES, 60", "STATE, 200"})
    void arrowThatFliesTenTilesAndHitsCostsFewBytes(SyncMode mode, int most) {
        var world = Scenario.playing(game(), Scenario.newDatabase());
        ScenarioPlayer ada = world.join("Ada", at(5, 20), ClientOptions.PLAIN.withSync(mode));
        Zone zone = world.zone.api();
        Unit target = zone.spawn("wolf", new Point(15, 22));
        world.runFor(Duration.ofSeconds(10));
        long start = ada.client.stats().bytesIn();
        world.runFor(Duration.ofSeconds(10));
        long idle = ada.client.stats().bytesIn() - start;

        for (int shot = 0; shot < 10; shot++) {
            zone.launch("arrow", zone.players().get(0), target.position(), 15);
            world.runFor(Duration.ofSeconds(1));
        }

        long each = (ada.client.stats().bytesIn() - start - 2 * idle) / 10;
        System.out.println(mode + ": " + each + " bytes for an arrow");
        assertEquals(10, hits.size());
        assertTrue(each <= most, each + " bytes");
    }

    /** One dart hits in each frame, so one of them does in the frame between whose step and events the zone moves. */
    @Test
    void eachProjectileHitsOnceWhenItsZoneMovesToAnotherNode() {
        var cluster = new SimulatedCluster(game(), Scenario.newDatabase());
        Scenario world = cluster.start(NodeRole.REALM, NodeRole.CHAT).server;
        Stream.of(NodeRole.GATE, NodeRole.ZONE, NodeRole.ZONE).forEach(cluster::start);
        world.runFor(Duration.ofSeconds(1));
        ScenarioPlayer ada = world.join("Ada", at(5, 20));
        Zone before = cluster.zones().get(0).api();
        Unit target = before.spawn("wolf", new Point(9, 20));
        var launched = new ArrayList<Integer>();
        for (int frame = 0; frame < 30; frame++) {
            launched.add(before.launch("dart", before.players().get(0), target.position(), 15)
                    .id());
            world.runFor(Duration.ofMillis(40));
        }

        cluster.hostOf(ada).drain();
        world.runFor(Duration.ofSeconds(3));

        Event.Hit last = hits.get(hits.size() - 1);
        assertEquals(launched, hits.stream().map(hit -> hit.projectile().id()).toList());
        assertFalse(last.zone().equals(before));
        assertEquals("Ada", last.shooter().orElseThrow().name());
        assertEquals(2, ada.view().units().size());
        assertEquals(0, ada.client.stats().desyncs());
    }
}
