package dev.ninegrid.server.zone.quest;

import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Rules;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.PartyMember;
import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What real clients get of their quests, their party and their map's settings. */
@Tag("slow")
class QuestAndPartySyncTest {
    private static final Attribute<Integer> HEALTH =
            Attribute.integer("health", 100).visibleToAll();
    private static final Attribute<Integer> MANA = Attribute.integer("mana", 5).visibleToOwner();
    private static final String DATA = """
            {"start": "east", "maps": {"east": {"title": "Eastfold", "tint": "#102030"}, "west": {"title": "Westfold"}},
             "bars": {"health": {}, "mana": {}}, "units": {"player": {"bars": ["health", "mana"]}},
             "translations": {"zh-Hans": {"Eastfold": "东郡"}}}""";

    @TempDir
    Path folder;

    private Scenario world;
    private LoadedGame game;

    private static void define(Rules rules) {
        rules.declare(HEALTH, MANA);
        rules.quests(player ->
                List.of(Quest.of("Trip", "Health " + player.get(HEALTH)).onMap("west")));
        rules.command("hurt", "", (player, none) -> player.add(HEALTH, -10));
        rules.command("pray", "", (player, text) -> player.add(HEALTH, -10));
        rules.command("far", "", (player, none) -> player.teleport(new Point(38, 38)));
        rules.command("west", "", (player, none) -> player.moveTo("west"));
    }

    private LoadedGame load(String data) {
        TwoMapGame.write(folder.resolve("game.json"), data);
        game = TwoMapGame.load(folder, game, QuestAndPartySyncTest::define);
        return game;
    }

    private void startAlone() {
        TwoMapGame.writeIn(folder);
        world = Scenario.playing(load(DATA), Scenario.newDatabase());
    }

    private void startCluster() {
        TwoMapGame.writeIn(folder);
        var cluster = new SimulatedCluster(load(DATA), Scenario.newDatabase());
        world = cluster.start(NodeRole.REALM, NodeRole.CHAT).server;
        Stream.of(NodeRole.GATE, NodeRole.ZONE, NodeRole.ZONE).forEach(cluster::start);
        world.runFor(ofSeconds(1));
    }

    private void run(ChatPlayer player, String command) {
        var answer = player.player.client.command(command, "");
        world.runUntil(answer::isDone);
        answer.join();
    }

    private void party(ChatPlayer leader, ChatPlayer member) {
        leader.type("/party invite " + member.player.self().name());
        member.type("/party join");
    }

    private List<PartyMember> partyOf(ChatPlayer player) {
        world.runFor(ofSeconds(2));
        return player.player.view().party();
    }

    private static List<QuestEntry> trip(int health) {
        return List.of(
                new QuestEntry("Trip", "Health " + health, false, Optional.of(Scenario.at(10, 5)), 0, "Westfold"));
    }

    @ParameterizedTest
    @EnumSource(SyncMode.class)
    void questsComeWithTheAnswerAndSurviveAReconnect(SyncMode mode) {
        startAlone();
        ChatPlayer ada = ChatPlayer.guest(world, "Ada");
        ada.player.configure(options -> options.withSync(mode));
        world.runUntil(() -> ada.player.view().sync() == mode);
        assertEquals(trip(100), ada.player.view().quests());

        run(ada, "hurt");
        assertEquals(trip(90), ada.player.view().quests());

        ada.player.cable.severed = true;
        world.runUntil(() -> !ada.player.heard(ClientEvent.Reconnected.class).isEmpty());
        assertEquals(
                trip(90),
                ada.player.heard(ClientEvent.Reconnected.class).get(0).view().quests());
    }

    @ParameterizedTest
    @EnumSource(SyncMode.class)
    void replayShowsTheQuestsAndThePartyOfEachMomentWithoutTypedText(SyncMode mode) throws IOException {
        startAlone();
        ChatPlayer ada = ChatPlayer.guest(world, "Ada");
        ChatPlayer bo = ChatPlayer.guest(world, "Bo");
        ada.player.configure(options -> options.withSync(mode));
        world.runUntil(() -> ada.player.view().sync() == mode);
        var recorder = new DebuggingPlayer(ada.player);
        Path file = folder.resolve("play.ngrec");
        recorder.await(recorder.debugger.record(file));
        world.runFor(ofSeconds(3));
        party(ada, bo);
        run(ada, "hurt");
        world.runFor(ofSeconds(22));
        recorder.await(ada.player.client.command("pray", "health"));
        world.runFor(ofSeconds(3));
        recorder.await(recorder.debugger.stopRecording());
        Recording recording = Recording.open(file);
        ReplayClient replay = new ReplayClient(recording, Runnable::run).begin(event -> {});

        replay.seek(recording.start() + 22_000_000);
        assertEquals(trip(90), replay.view().orElseThrow().quests());
        assertEquals(ada.player.view().party(), replay.view().orElseThrow().party());
        assertEquals("Bo", replay.view().orElseThrow().party().get(0).name());
        replay.seek(recording.start() + 2_000_000);
        assertEquals(trip(100), replay.view().orElseThrow().quests());
        assertEquals(List.of(), replay.view().orElseThrow().party());
        replay.seek(recording.end());
        assertEquals("****** 80", replay.view().orElseThrow().quests().get(0).step());
    }

    @Test
    void placeInTheChatCarriesItsMapsTitleToAReaderOnAnotherMap() {
        startAlone();
        ChatPlayer ada = ChatPlayer.guest(world, "Ada");
        ChatPlayer bo = ChatPlayer.guest(world, "Bo");
        run(bo, "west");
        world.runUntil(() -> bo.player.view().map().name().equals("west"));

        bo.type("[place:3,4]");

        assertEquals(
                List.of(new ChatLine.PlaceLink("[3, 4]", "west", "Westfold", Scenario.at(3, 4))),
                ada.lastLine().parts());
    }

    @Test
    void partySeesPublicBarsOutOfViewAndStrangersSeeNothing() {
        startAlone();
        ChatPlayer ada = ChatPlayer.guest(world, "Ada");
        ChatPlayer bo = ChatPlayer.guest(world, "Bo");
        ChatPlayer cy = ChatPlayer.guest(world, "Cy");
        party(ada, bo);

        run(bo, "far");
        run(bo, "hurt");

        assertEquals(
                List.of(new PartyMember(
                        "Bo",
                        false,
                        "Eastfold",
                        bo.player.id(),
                        Optional.of(Scenario.at(38, 38)),
                        Map.of("health", 90))),
                partyOf(ada));
        assertFalse(ada.player.sees(bo.player));
        assertEquals(List.of(), cy.player.view().party());

        bo.player.offline = true;
        bo.player.cable.severed = true;
        world.runUntil(() -> ada.player.view().party().get(0).away());
        ada.type("/party leave");
        assertEquals(List.of(), partyOf(ada));
    }

    @Test
    void partyOnAnotherMapAndQuestsSurviveAZonesMigration() {
        startCluster();
        ChatPlayer ada = ChatPlayer.guest(world, "Ada");
        ChatPlayer bo = ChatPlayer.guest(world, "Bo");
        party(ada, bo);
        run(bo, "west");
        var elsewhere = List.of(new PartyMember("Bo", false, "Westfold", 0, Optional.empty(), Map.of()));
        assertEquals(elsewhere, partyOf(ada));
        assertEquals("Eastfold", bo.player.view().party().get(0).map());

        world.cluster.hostOf(ada.player).drain();
        world.runFor(ofSeconds(4));

        assertEquals(elsewhere, partyOf(ada));
        assertEquals(trip(100), ada.player.view().quests());
    }

    @Test
    void mapsTitleReachesTheLobbyAndThePlayersOnItAndFollowsAReload() {
        startCluster();
        ChatPlayer ada = ChatPlayer.guest(world, "Ada");
        world.runFor(ofSeconds(2));
        Lobby lobby = world.tryJoining(Login.guest("Visitor"), ClientOptions.PLAIN.withLobby(true))
                .heard(ClientEvent.InLobby.class)
                .get(0)
                .lobby();
        assertEquals(List.of(new Lobby.MapEntry("Eastfold", Map.of("zh-Hans", "东郡"), 1)), lobby.maps());
        assertEquals("#102030", ada.player.view().map().tint());
        assertTrue(ada.player.client.game().data().maps().isEmpty());

        world.cluster.play(load(DATA.replace("Eastfold", "Eastmarch")));
        world.runFor(ofSeconds(2));

        assertEquals("Eastmarch", ada.player.view().map().title());
    }
}
