package dev.ninegrid.server.zone.player;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.nav.sight.SightMap;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.ArcheryGame;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class LagCompensationTest {
    private static final Attribute<Boolean> OPEN = Attribute.flag("open");
    private static final int STRIKES = Integer.getInteger("ninegrid.strikes", 200);

    @TempDir
    Path folder;

    private Scenario world;
    private SimulatedCluster cluster;
    private RawClient raw;
    private int lastRequest;

    private LoadedGame game(double maxRewind) {
        TwoMapGame.write(
                ArcheryGame.writeIn(folder).resolve("game.json"),
                ArcheryGame.DATA.replace("\"max_rewind\": 1", "\"max_rewind\": " + maxRewind));
        return TwoMapGame.load(folder, null, rules -> {
            rules.declare(OPEN);
            ArcheryGame.ACTIONS.forEach(name -> rules.action(name, action -> {}));
        });
    }

    private void start(double maxRewind, boolean clustered) {
        if (clustered) {
            cluster = new SimulatedCluster(game(maxRewind), Scenario.newDatabase());
            world = cluster.start(NodeRole.REALM, NodeRole.CHAT).server;
            Stream.of(NodeRole.GATE, NodeRole.ZONE, NodeRole.ZONE).forEach(cluster::start);
            world.runFor(Duration.ofSeconds(1));
        } else {
            cluster = null;
            world = Scenario.playing(game(maxRewind), Scenario.newDatabase());
        }
    }

    private Zone zone() {
        return cluster == null ? world.zone.api() : cluster.zones().get(0).api();
    }

    @ParameterizedTest
    @CsvSource({
        "FRAMES, true, false",
        "STATE, true, false",
        "FRAMES, false, false",
        "FRAMES, true, true",
        "STATE, true, true"
    })
    void hitsThatWereInReachOnAnOverseasScreenCount(SyncMode mode, boolean predicting, boolean clustered) {
        start(1, clustered);

        assertTrue(shareOfHitsThatCount("with rewind", mode, predicting) >= 0.95);
    }

    @ParameterizedTest
    @CsvSource({"FRAMES", "STATE"})
    void withoutRewindManyDoNot(SyncMode mode) {
        start(0, false);

        assertTrue(shareOfHitsThatCount("without rewind", mode, true) < 0.9);
    }

    /** The player and four wolves run about the end of a wall. The player strikes whatever is drawn within reach. */
    private double shareOfHitsThatCount(String title, SyncMode mode, boolean predicting) {
        var random = new SplittableRandom(21);
        var sight = new SightMap(Scenario.rectangle(0, 0, 40, 40), List.of(Scenario.wall(20, 0, 21, 10)));
        ScenarioPlayer ada = world.join(
                "Ada",
                at(5, 20),
                ClientOptions.PLAIN
                        .withSync(mode)
                        .withPredicting(predicting)
                        .withSeed(1)
                        .withNetwork(NetworkPreset.OVERSEAS.conditions()));
        List<Unit> wolves = Stream.generate(() -> zone().spawn("wolf", new Point(20, 12)))
                .limit(4)
                .toList();
        var strikes = new ArrayList<CompletableFuture<Void>>();
        while (strikes.size() < STRIKES) {
            world.runFor(Duration.ofMillis(random.nextInt(100, 300)));
            wolves.stream().filter(wolf -> !wolf.isMoving()).forEach(wolf -> wolf.walkTo(nearTheWall(random)));
            Position here = ada.drawn();
            ada.view().units().stream()
                    .filter(unit -> !unit.isPlayer())
                    .filter(wolf -> {
                        Position there = ada.view().drawnAt(wolf, ada.client.clockNanos());
                        return here.distanceTo(there) <= 3_000 && sight.canSee(here, there, List.of());
                    })
                    .findFirst()
                    .ifPresent(wolf -> strikes.add(ada.client.act("strike", wolf.id())));
            if (random.nextInt(6) == 0) {
                Point goal = nearTheWall(random);
                ada.client.walkTo(at(goal.x(), goal.y()));
            }
        }
        world.runUntil(() -> strikes.stream().allMatch(CompletableFuture::isDone));
        long counted = strikes.stream()
                .filter(strike -> !strike.isCompletedExceptionally())
                .count();
        System.out.printf(
                "%s, %s, predicting %s, cluster %s: %d of %d hits count%n",
                title, mode, predicting, cluster != null, counted, STRIKES);
        assertEquals(0, ada.client.stats().desyncs());
        return (double) counted / STRIKES;
    }

    private static Point nearTheWall(SplittableRandom random) {
        return new Point(random.nextDouble(15, 26), random.nextDouble(6, 16));
    }

    private void joinByHand(double maxRewind) {
        start(maxRewind, false);
        raw = new RawClient(world);
        raw.joinAs("Eve");
        world.runFor(Duration.ofSeconds(2));
    }

    private int send(Unit target, long seenFrame, long ownFrame) {
        raw.send(Wire.ClientMessage.newBuilder()
                .setAct(Wire.Act.newBuilder()
                        .setRequest(++lastRequest)
                        .setName("strike")
                        .setUnit(target.id())
                        .setSeenFrame(seenFrame)
                        .setOwnFrame(ownFrame)));
        return lastRequest;
    }

    private boolean counts(int request) {
        return raw.await(message -> message.getAnswer().getRequest() == request)
                        .getAnswer()
                        .getCode()
                == Wire.Answer.Code.OK;
    }

    /** Returns just after the frame that is so many later than the last in which a wolf was in range. */
    private Unit wolfThatLeftRange(int framesAgo) {
        Unit wolf = zone().spawn("wolf", new Point(6.1, 20));
        wolf.walkTo(new Point(39, 20));
        world.runUntil(() -> wolf.position().x() > 8);
        world.runFor(FrameRate.PERIOD.multipliedBy(framesAgo - 1));
        return wolf;
    }

    @ParameterizedTest
    @CsvSource({"1, 25", "0.2, 5"})
    void noClaimedFrameOrDelayedPingStretchesTheLimit(double maxRewind, int frames) {
        joinByHand(maxRewind);
        assertTrue(counts(send(wolfThatLeftRange(frames), 1, 0)));

        raw.send(Wire.ClientMessage.newBuilder()
                .setPing(Wire.Ping.newBuilder().setRoundTripMs(5_000).setQueued(250)));
        Unit wolf = wolfThatLeftRange(frames + 1);
        long now = zone().frame();
        List<Long> claims = List.of(1L, now - frames - 1, now + 9, Long.MAX_VALUE, Long.MIN_VALUE, -1L);
        List<Integer> requests = claims.stream()
                .flatMap(seen -> claims.stream().map(own -> send(wolf, seen, own)))
                .toList();

        assertTrue(requests.stream().noneMatch(this::counts));
        assertTrue(zone().frame() <= now + 17, "none has waited longer than an input may");
    }

    @Test
    void rewindStopsAtATeleportOfEitherUnit() {
        joinByHand(1);
        Unit wolf = wolfThatLeftRange(3);
        long seen = zone().frame() - 5;
        wolf.teleport(new Point(30, 30));
        assertFalse(counts(send(wolf, seen, 0)), "before the teleport's frame");
        assertFalse(counts(send(wolf, seen, 0)), "after it");

        Unit gem = zone().spawn("gem", new Point(6, 20));
        zone().players().get(0).teleport(new Point(30, 20));
        assertFalse(counts(send(gem, seen, 0)));
    }

    @Test
    void historyAndClosedDoorsFollowAZoneToAnotherNode() {
        start(1, true);
        ScenarioPlayer ada = world.join("Ada", at(5, 20));
        Unit gem = zone().spawn("gem", new Point(2.1, 20));
        zone().spawn("door", new Point(3.5, 20));
        Unit wolf = zone().spawn("wolf", new Point(6.1, 20));
        wolf.walkTo(new Point(39, 20));
        world.runUntil(() -> wolf.position().x() > 7.5);
        ada.client.stall(Duration.ofMillis(700));
        CompletableFuture<Void> atTheWolf = ada.client.act("strike", wolf.id());
        CompletableFuture<Void> throughTheDoor = ada.client.act("strike", gem.id());
        world.runUntil(() -> wolf.position().x() > 8.5);

        cluster.hostOf(ada).drain();
        assertFalse(atTheWolf.isDone());
        world.runUntil(() -> atTheWolf.isDone() && throughTheDoor.isDone());

        assertFalse(atTheWolf.isCompletedExceptionally());
        assertTrue(throughTheDoor.isCompletedExceptionally());
    }

    @Test
    void doorCountsAsThePlayerSawIt() {
        joinByHand(1);
        Unit gem = zone().spawn("gem", new Point(7.9, 20));
        world.runFor(Duration.ofMillis(200));
        long beforeTheDoor = zone().frame();
        Unit door = zone().spawn("door", new Point(6.5, 20));
        world.runFor(Duration.ofMillis(200));

        assertTrue(counts(send(gem, beforeTheDoor, 0)));
        assertFalse(counts(send(gem, zone().frame() - 1, 0)));
        world.runFor(Duration.ofSeconds(1));
        assertFalse(counts(send(gem, beforeTheDoor, 0)));
        door.walkTo(new Point(6.5, 21.9));
        world.runFor(Duration.ofMillis(160));
        assertFalse(counts(send(gem, zone().frame() - 2, 0)), "a moving wall");
    }

    @Test
    void earlyActionWaitsForItsPlayerAndKeepsItsPlaceInTheOrder() {
        joinByHand(1);
        Unit far = zone().spawn("gem", new Point(9, 20));
        Unit near = zone().spawn("gem", new Point(6, 20));
        zone().players().get(0).walkTo(new Point(8, 20));

        int first = send(far, zone().frame(), zone().frame() + 8);
        int second = send(near, zone().frame(), 0);

        assertTrue(counts(second) && counts(first));
        assertEquals(
                List.of(first, second),
                raw.received().stream()
                        .filter(Wire.ServerMessage::hasAnswer)
                        .map(message -> message.getAnswer().getRequest())
                        .toList());
    }
}
