package dev.ninegrid.server.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saved zones, messages, parties and private instances, as nodes come and go. */
@Tag("slow")
class SavedWorldInClusterTest {
    private static final Attribute<Integer> BANK = Attribute.integer("bank", 0).saved();

    @TempDir
    Path folder;

    private SimulatedCluster cluster;
    private SimulatedCluster.SimulatedNode coordinator;
    private Scenario world;

    @BeforeEach
    void start() {
        TwoMapGame.write(
                TwoMapGame.writeIn(folder).resolve("game.json"),
                TwoMapGame.DATA.replace("\"speed\": 2", "\"saved\": true"));
        cluster = new SimulatedCluster(
                TwoMapGame.load(folder, null, rules -> {
                    rules.declare(BANK);
                    rules.on(
                            Event.ZoneStarted.class,
                            started ->
                                    started.zone().spawn("rat", new Point(3, 3)).give("key", 10));
                    rules.on(Event.Message.class, message -> message.player().give("key", 1));
                }),
                Scenario.newDatabase());
        coordinator = cluster.start(NodeRole.REALM, NodeRole.CHAT);
        world = cluster.start(NodeRole.REALM, NodeRole.CHAT, NodeRole.GATE).server;
        Stream.of(NodeRole.ZONE, NodeRole.ZONE, NodeRole.ZONE).forEach(cluster::start);
        world.runFor(Duration.ofSeconds(1));
    }

    private Player inZone(String name) {
        return cluster.zones().stream()
                .flatMap(zone -> zone.api().players().stream())
                .filter(player -> player.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private List<Integer> keysOfRatsBeside(String name) {
        return inZone(name).zone().units().stream()
                .filter(unit -> unit.kind().equals("rat"))
                .map(rat -> rat.count("key"))
                .toList();
    }

    private void takeFromRat(String name, int keys) {
        Player player = inZone(name);
        Unit rat = player.zone().units().get(0);
        assertTrue(rat.take("key", keys));
        player.give("key", keys);
        player.zone().add(BANK, 1);
    }

    @Test
    void zoneKeepsItsStateThroughAMoveAndComesBackAsSavedAfterItsNodeDies() {
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        takeFromRat("Ada", 1);
        cluster.hostOf(ada).drain();
        world.runFor(Duration.ofSeconds(1));
        takeFromRat("Ada", 2);
        world.runFor(Duration.ofSeconds(3));

        cluster.hostOf(ada).kill();
        world.runFor(Duration.ofSeconds(6));

        assertEquals(List.of(7), keysOfRatsBeside("Ada"));
        assertEquals(
                List.of(3, 2),
                List.of(inZone("Ada").count("key"), inZone("Ada").zone().get(BANK)));
    }

    private void editMap(String... objects) {
        TwoMapGame.write(folder.resolve("maps/east.tmx"), TwoMapGame.mapWith(objects));
        cluster.play(TwoMapGame.load(
                folder,
                cluster.game,
                rules -> rules.on(
                        Event.UnitSpawned.class, spawned -> spawned.unit().give("key", 1))));
        world.runFor(Duration.ofSeconds(1));
    }

    @Test
    void unitsOfTheMapAreNeitherLostNorDoubledByAMoveOrACrash() {
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        String kept = TwoMapGame.unit(30, "rat", 2, 20);
        String looted = TwoMapGame.unit(31, "rat", 3, 20);
        String deleted = TwoMapGame.unit(32, "rat", 4, 20);
        editMap(kept, looted, deleted);
        Zone zone = inZone("Ada").zone();
        zone.near(new Point(3, 20), 0).get(0).remove();
        zone.near(new Point(4, 20), 0).get(0).give("key", 4);
        editMap(kept, looted);

        cluster.hostOf(ada).drain();
        world.runFor(Duration.ofSeconds(1));
        assertEquals(List.of(10, 1), keysOfRatsBeside("Ada"));
        editMap(kept, looted, deleted);
        assertEquals(List.of(10, 1, 5), keysOfRatsBeside("Ada"));
        world.runFor(Duration.ofSeconds(2));
        cluster.hostOf(ada).kill();
        world.runFor(Duration.ofSeconds(6));

        assertEquals(List.of(10, 1, 5), keysOfRatsBeside("Ada"));
    }

    @Test
    void messageOutlivesItsSendersNodeAndTheCoordinator() {
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        ClusterFixture.cross(ChatPlayer.owner(world, "Bo").player);
        cluster.losesNote = note -> note.getToCoordinator().hasAnnounceMail();

        inZone("Ada").zone().send("Bo", "key", "");
        world.runFor(Duration.ofMillis(60));
        cluster.hostOf(ada).kill();
        coordinator.kill();
        world.runFor(Duration.ofSeconds(10));

        assertEquals(1, inZone("Bo").count("key"));
    }

    @Test
    void partyIsSeenByRulesAndItsInstanceStaysPrivateUnderANewCoordinator() {
        ChatPlayer ada = ChatPlayer.owner(world, "Ada");
        ChatPlayer bo = ChatPlayer.owner(world, "Bo");
        ada.type("/party invite Bo");
        bo.type("/party join Ada");
        world.runFor(Duration.ofMillis(100));
        String party = inZone("Ada").party().orElseThrow();
        inZone("Ada").moveToInstance("west", party);
        world.runFor(Duration.ofSeconds(1));

        coordinator.drain();
        ClusterFixture.cross(ChatPlayer.owner(world, "Cy").player);
        inZone("Bo").moveToInstance("west", inZone("Bo").party().orElseThrow());
        world.runFor(Duration.ofSeconds(1));

        assertSame(inZone("Ada").zone(), inZone("Bo").zone());
        assertEquals(
                List.of(1, Optional.empty()),
                List.of(inZone("Cy").zone().instance(), inZone("Cy").zone().instanceKey()));
        bo.type("/party leave");
        world.runFor(Duration.ofMillis(100));
        assertEquals(Optional.empty(), inZone("Bo").party());
    }
}
