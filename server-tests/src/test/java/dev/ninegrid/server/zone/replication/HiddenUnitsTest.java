package dev.ninegrid.server.zone.replication;

import static dev.ninegrid.server.testing.Scenario.at;
import static dev.ninegrid.server.testing.StealthGame.play;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Refusal;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.diagnostics.VisibilityExplainer;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingVerification;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.KeyTradingRules;
import dev.ninegrid.server.testing.MarkerSearch;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.StealthGame;
import dev.ninegrid.server.testing.TestDeployment;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Ticker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What real clients get of a hidden unit, on a single server and in a cluster. */
@Tag("slow")
class HiddenUnitsTest {
    @TempDir
    Path folder;

    private Scenario world;
    private SimulatedCluster.SimulatedNode coordinator;

    private void start(TestDeployment.Kind kind) {
        LoadedGame game = StealthGame.loadIn(folder);
        if (kind == TestDeployment.Kind.ALONE) {
            world = Scenario.playing(game, Scenario.newDatabase());
            return;
        }
        var cluster = new SimulatedCluster(game, Scenario.newDatabase());
        coordinator = cluster.start(NodeRole.REALM, NodeRole.CHAT);
        world = cluster.start(NodeRole.REALM, NodeRole.CHAT).server;
        Stream.of(NodeRole.GATE, NodeRole.GATE, NodeRole.ZONE, NodeRole.ZONE).forEach(cluster::start);
        world.runFor(ofSeconds(1));
    }

    private ChatPlayer join(String name, SyncMode mode) {
        ChatPlayer joined = ChatPlayer.guest(world, name);
        joined.player.configure(options -> options.withSync(mode));
        world.runUntil(() -> joined.player.view().sync() == mode);
        return joined;
    }

    /** Datagrams are encrypted, so it blocks them, and the poses come by TCP. */
    private ScenarioPlayer spy(SyncMode mode) {
        ScenarioPlayer spy = world.beginJoining(Login.guest("Spy"), ClientOptions.PLAIN.withSync(mode));
        world.runUntil(() -> spy.cable != null);
        spy.cable.udp.onUp = datagram -> {};
        world.runFor(ofSeconds(1));
        return spy;
    }

    /** Moves the player's frames to TCP, where they can be read. */
    private static ByteArrayOutputStream capture(ScenarioPlayer player) {
        player.configure(options -> options.withFramesByUdp(false));
        player.thread.runPendingTasks();
        var bytes = new ByteArrayOutputStream();
        player.cable.onDown = bytes::writeBytes;
        player.chatCable.onDown = bytes::writeBytes;
        return bytes;
    }

    private static Set<String> markersIn(ByteArrayOutputStream bytes) {
        return new MarkerSearch().in(bytes.toByteArray()).found();
    }

    private void party(ChatPlayer leader, ChatPlayer member) {
        leader.type("/party invite " + member.player.self().name());
        member.type("/party join");
        world.runFor(ofMillis(400));
    }

    private String refusalOf(CompletableFuture<?> request) {
        world.runUntil(request::isDone);
        return assertThrows(CompletionException.class, request::join).getCause().getMessage();
    }

    @ParameterizedTest
    @CsvSource({"ALONE,FRAMES", "ALONE,STATE", "CLUSTER,FRAMES", "CLUSTER,STATE"})
    void othersGetTheSameBytesAsIfTheHiddenPlayerHadNeverLoggedIn(TestDeployment.Kind kind, SyncMode mode) {
        assertArrayEquals(bytesToSpy(kind, mode, false), bytesToSpy(kind, mode, true));
    }

    private byte[] bytesToSpy(TestDeployment.Kind kind, SyncMode mode, boolean withGhost) {
        start(kind);
        ScenarioPlayer spy = spy(mode);
        ByteArrayOutputStream bytes = capture(spy);
        long end = world.clock.nanoTime() + ofSeconds(16).toNanos();
        spy.client.walkTo(at(7, 26));
        if (withGhost) {
            ChatPlayer ghost = join("Ghost", mode);
            ghost.player.client.debug(true, true);
            play(ghost.player, "say boo, smoke 1, title Shade, push, trap Snare");
            ghost.type("/s boo");
            world.walk(ghost.player, at(7, 18));
            play(ghost.player, "show, say boo, hide, blink 35 35");
            play(ghost.player, "blink 8 5");
            ghost.player.client.walkTo(KeyTradingRules.PORTAL);
            world.runUntil(() -> ghost.player.view().map().name().equals("west"));
            play(ghost.player, "blink 8 5");
            ghost.player.client.walkTo(KeyTradingRules.PORTAL);
            world.runUntil(() -> ghost.player.view().map().name().equals("east"));
            world.walk(ghost.player, at(5, 17));
            assertTrue(ghost.player.self().hidden() && ghost.player.sees(spy));
            assertEquals(0, ghost.player.client.stats().desyncs());
            ghost.logOut();
        }
        assertTrue(world.clock.nanoTime() < end);
        world.runUntil(() -> world.clock.nanoTime() >= end);
        assertEquals(0, spy.client.stats().desyncs());
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({"ALONE,FRAMES", "ALONE,STATE", "CLUSTER,FRAMES", "CLUSTER,STATE"})
    void onlyThePartyGetsWhatHappensBetweenHidingAndShowing(TestDeployment.Kind kind, SyncMode mode) {
        start(kind);
        ScenarioPlayer spy = spy(mode);
        ChatPlayer ada = join("Ada", mode);
        ChatPlayer bo = join("Bo", mode);
        party(ada, bo);
        ByteArrayOutputStream toSpy = capture(spy);
        ByteArrayOutputStream toBo = capture(bo.player);

        play(ada.player, "smoke zq_before_zq, title zq_title_zq, hide, say zq_after_zq");
        ada.type("/s zq_nearby_zq");
        assertFalse(spy.sees(ada.player));
        assertTrue(bo.player.view().unit(ada.player.id()).orElseThrow().hidden());
        world.walk(ada.player, at(6, 9));
        assertEquals(at(6, 9), bo.player.positionOf(ada.player));
        assertTrue(bo.player.heard(ClientEvent.Left.class).isEmpty());

        bo.type("/party leave");
        play(ada.player, "say zq_alone_zq");
        ada.type("/s zq_alone_zq");
        assertFalse(bo.player.sees(ada.player));

        play(ada.player, "title Lady, say zq_last_zq, show, smoke zq_back_zq");
        ada.type("/s zq_hello_zq");
        assertEquals(at(6, 9), spy.positionOf(ada.player));
        assertFalse(ada.player.self().hidden());
        assertEquals(Set.of("before", "back", "hello"), markersIn(toSpy));
        assertEquals(Set.of("before", "title", "after", "nearby", "back", "hello"), markersIn(toBo));
        assertEquals(2, spy.heard(ClientEvent.Shown.class).size());
        assertEquals(3, ada.player.heard(ClientEvent.Spoke.class).size());
    }

    @Test
    void nearbyChatOfAHiddenPlayerReachesThePartyMembersWhoAreNear() {
        start(TestDeployment.Kind.ALONE);
        ChatPlayer ghost = join("Ghost", SyncMode.FRAMES);
        ChatPlayer bo = join("Bo", SyncMode.FRAMES);
        ChatPlayer cy = join("Cy", SyncMode.FRAMES);
        assertEquals(cy.channels(), ghost.channels());
        party(bo, ghost);

        cy.type("/s Anyone?");
        ghost.type("/s Near.");
        play(bo.player, "blink 35 35");
        ghost.type("/s Far.");
        ghost.type("/m Map.");

        ghost.heard("nearby Cy: Anyone?", "nearby Ghost: Near.", "nearby Ghost: Far.", "map Ghost: Map.");
        bo.heard("nearby Cy: Anyone?", "nearby Ghost: Near.", "map Ghost: Map.");
        cy.heard("nearby Cy: Anyone?", "map Ghost: Map.");
    }

    @ParameterizedTest
    @EnumSource(names = {"ALONE", "CLUSTER"})
    void lineThatFollowsHidingWithinAFrameIsNotHeard(TestDeployment.Kind kind) {
        start(kind);
        ChatPlayer spy = join("Spy", SyncMode.FRAMES);
        ChatPlayer ada = join("Ada", SyncMode.FRAMES);

        for (int round = 0; round < 4; round++) {
            var unused = ada.player.client.command("play", "hide");
            world.runFor(ofMillis(7));
            ada.type("/s Psst.");
            play(ada.player, "show");
            ada.type("/s Hello.");
            world.runFor(ofMillis(2_010));

            spy.heard("nearby Ada: Hello.");
            ada.heard("nearby Ada: Psst.", "nearby Ada: Hello.");
        }
    }

    @Test
    void nearbyLineIsRefusedWhileNoCoordinatorCanTellThatItsSpeakerHasHidden() {
        var cluster = new SimulatedCluster(StealthGame.loadIn(folder), Scenario.newDatabase());
        coordinator = cluster.start(NodeRole.REALM);
        world = coordinator.server;
        Stream.of(NodeRole.CHAT, NodeRole.GATE, NodeRole.ZONE).forEach(cluster::start);
        world.runFor(ofSeconds(1));
        ChatPlayer spy = join("Spy", SyncMode.FRAMES);
        ChatPlayer ada = join("Ada", SyncMode.FRAMES);

        coordinator.kill();
        play(ada.player, "hide");
        ada.isRefused("/s Psst.", "game server");
        ada.type("/m Map.");
        world.runFor(ofMillis(400));

        spy.heard("map Ada: Map.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zone drained", "coordinator drained", "coordinator killed"})
    void staysHiddenWhenANodeGoes(String fault) {
        start(TestDeployment.Kind.CLUSTER);
        ChatPlayer spy = join("Spy", SyncMode.FRAMES);
        ChatPlayer ada = join("Ada", SyncMode.FRAMES);
        ChatPlayer bo = join("Bo", SyncMode.FRAMES);
        party(ada, bo);
        play(ada.player, "hide, title zq_title_zq");
        ByteArrayOutputStream toSpy = capture(spy.player);

        switch (fault) {
            case "zone drained" -> world.cluster.hostOf(ada.player).drain();
            case "coordinator drained" -> coordinator.drain();
            default -> coordinator.kill();
        }
        world.runFor(ofSeconds(8));
        ada.type("/s Psst.");

        assertEquals(Set.of(), markersIn(toSpy));
        spy.heard();
        ada.heard("nearby Ada: Psst.");
        assertEquals(bo.channels().contains("party"), bo.player.sees(ada.player));
        assertEquals(List.of("Bo", "Spy"), namesIn(lobby()));
    }

    private ScenarioPlayer lobby() {
        return world.tryJoining(Login.guest("Visitor"), ClientOptions.PLAIN.withLobby(true));
    }

    private static Lobby shownTo(ScenarioPlayer visitor) {
        List<ClientEvent.InLobby> updates = visitor.heard(ClientEvent.InLobby.class);
        return updates.get(updates.size() - 1).lobby();
    }

    private static List<String> namesIn(ScenarioPlayer visitor) {
        return shownTo(visitor).members().stream()
                .map(Lobby.PlayerEntry::name)
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void lobbyNeitherListsNorCountsAHiddenPlayer(TestDeployment.Kind kind) {
        start(kind);
        ScenarioPlayer visitor = lobby();
        ChatPlayer ghost = join("Ghost", SyncMode.FRAMES);
        world.runFor(ofSeconds(3));
        assertEquals(1, visitor.heard(ClientEvent.InLobby.class).size());

        play(ghost.player, "show");
        world.runFor(ofSeconds(3));
        assertEquals(List.of("Ghost"), namesIn(visitor));
        assertEquals(
                List.of(new Lobby.MapEntry("east", Map.of(), 1)),
                shownTo(visitor).maps());
    }

    @Test
    void savedFlagHidesAPlayerFromTheirFirstFrame() {
        start(TestDeployment.Kind.ALONE);
        ChatPlayer before = ChatPlayer.owner(world, "zq_ada_zq");
        play(before.player, "hide");
        before.logOut();
        ByteArrayOutputStream toSpy = capture(spy(SyncMode.FRAMES));

        assertTrue(ChatPlayer.owner(world, "zq_ada_zq").player.self().hidden());
        world.runFor(ofSeconds(1));

        assertEquals(Set.of(), markersIn(toSpy));
    }

    @Test
    void aimingAtAHiddenUnitIsRefusedLikeAimingAtNothing() {
        start(TestDeployment.Kind.ALONE);
        ScenarioPlayer spy = spy(SyncMode.FRAMES);
        ScenarioPlayer ghost = join("Ghost", SyncMode.FRAMES).player;
        String nothing = refusalOf(spy.client.act("stab", 999));

        assertEquals(nothing, refusalOf(spy.client.act("stab", ghost.id())));
        play(ghost, "blink 5 12");
        assertEquals(nothing, refusalOf(spy.client.act("stab", ghost.id())));
    }

    @Test
    void handlerThatThrowsNeitherHidesNorShows() {
        start(TestDeployment.Kind.ALONE);
        ScenarioPlayer spy = spy(SyncMode.FRAMES);
        ScenarioPlayer ghost = join("Ghost", SyncMode.FRAMES).player;

        refusalOf(ghost.client.command("play", "show, fail"));
        refusalOf(spy.client.command("play", "hide, fail"));
        world.runFor(ofMillis(400));

        assertEquals(List.of(), spy.heard(ClientEvent.Arrived.class));
        assertTrue(ghost.sees(spy));
    }

    @Test
    void reloadThatRemovesOrAddsTheKeyShowsOrHidesAtOnce() {
        start(TestDeployment.Kind.ALONE);
        ScenarioPlayer spy = spy(SyncMode.FRAMES);
        ScenarioPlayer ghost = join("Ghost", SyncMode.FRAMES).player;

        TwoMapGame.write(
                folder.resolve("game.json"), StealthGame.DATA.replace("{ \"hidden_when\": \"sneaking\" }", "{}"));
        world.components.play(TwoMapGame.load(folder, null, new StealthGame()));
        world.runFor(ofSeconds(1));
        assertTrue(spy.sees(ghost));

        world.components.play(StealthGame.loadIn(folder));
        world.runFor(ofSeconds(1));
        assertFalse(spy.sees(ghost));
    }

    @Test
    void hidingAndShowingInMidWalkCausesNoCorrection() {
        start(TestDeployment.Kind.ALONE);
        ScenarioPlayer ada = world.join("Ada", at(5, 5), ClientOptions.PLAIN.withPredicting(true));
        world.runFor(ofSeconds(2));

        ada.client.walkTo(at(30, 30));
        play(ada, "hide");
        world.walk(ada, at(5, 20));
        ada.client.walkTo(at(15, 20));
        play(ada, "show");
        world.runFor(ofSeconds(3));

        assertEquals(at(15, 20), ada.drawn());
        assertEquals(List.of(), ada.corrections());
    }

    @Test
    void workbenchGivesTheReasonOnlyWithTheDebugRole() {
        start(TestDeployment.Kind.ALONE);
        DebuggingPlayer ada = DebuggingPlayer.owning(world, at(5, 5));
        var spy = new DebuggingPlayer(spy(SyncMode.FRAMES));
        ScenarioPlayer bo = join("Bo", SyncMode.FRAMES).player;
        world.runFor(ofMillis(400));
        play(bo, "hide");
        Wire.DebugOrder.Builder why = DebuggingPlayer.order()
                .setSight(Wire.DebugOrder.Sight.newBuilder().setViewer("Spy").setSeen("Bo"));

        DebuggingPlayer.assertSays(ada.give(why), "Bo is hidden", "'sneaking'", "Spy is not in that party");
        DebuggingPlayer.assertSays(spy.refusalOf(why), "debug role");
        DebuggingPlayer.assertSays(
                VisibilityExplainer.explain(spy.journal(), "Spy", "Bo", UserMessage.EMPTY)
                        .english(),
                "Only the server can tell");
        assertFalse(ada.player.sees(bo));

        Wire.ZoneReport report = ada.watch(
                Wire.DebugOrder.Watch.newBuilder().setInspect(bo.id()).setViewAs(bo.id()),
                Wire.ZoneReport::hasInspection);
        world.runFor(ofMillis(400));
        assertEquals(List.of("Bo"), report.getInspection().getWatchersList());
        assertEquals(bo.self(), ada.player.self());
    }

    @Test
    void recordingsVerifyAndHoldOnlyWhatTheirPlayerSaw() throws IOException {
        start(TestDeployment.Kind.ALONE);
        var spy = new DebuggingPlayer(spy(SyncMode.FRAMES));
        spy.await(spy.debugger.record(folder.resolve("spy.ngrec")));
        var ghost = new DebuggingPlayer(join("zq_name_zqGhost", SyncMode.FRAMES).player);
        ghost.await(ghost.debugger.record(folder.resolve("ghost.ngrec")));
        world.walk(ghost.player, at(5, 15));
        play(ghost.player, "trap zq_trap_zq, spring");
        spy.await(spy.debugger.stopRecording());
        ghost.await(ghost.debugger.stopRecording());

        assertEquals(Set.of("trap"), markersInVerified("spy.ngrec"));
        assertEquals(Set.of("name", "trap"), markersInVerified("ghost.ngrec"));
    }

    @Test
    void recordingOfAZoneIncludesItsHiddenUnitsAndVerifies() throws IOException {
        world = new Scenario(
                Ticker.newMockTicker(),
                null,
                null,
                new ServerSetup().record(folder.resolve("zones")),
                Scenario.newDatabase(),
                server -> StealthGame.loadIn(folder));
        ChatPlayer ghost = join("zq_name_zqGhost", SyncMode.FRAMES);
        ChatPlayer bo = join("Bo", SyncMode.FRAMES);
        ghost.player.client.walkTo(at(5, 35));
        for (String steps : List.of("trap Snare", "show", "hide", "spring", "show, hide", "blink 30 30")) {
            play(ghost.player, steps);
            world.runFor(ofSeconds(1));
        }
        ghost.logOut();
        bo.logOut();

        try (Stream<Path> files = Files.list(folder.resolve("zones"))) {
            assertTrue(
                    markersInVerified("zones/" + files.findAny().orElseThrow().getFileName())
                            .contains("name"));
        }
    }

    private Set<String> markersInVerified(String file) throws IOException {
        Recording recording = Recording.open(folder.resolve(file));
        assertTrue(RecordingVerification.verify(recording).checksums() > 9);
        var search = new MarkerSearch();
        recording.read(recording.start(), recording.end(), entry -> search.in(entry.toByteArray()));
        return search.found();
    }

    @Test
    void gamesCanTestWhoSeesAndHearsWhom() {
        TestWorld test = TestWorld.start(StealthGame.writeIn(folder), new StealthGame());
        TestPlayer ada = test.join("Ada");
        TestPlayer bo = test.join("Bo");
        TestPlayer cy = test.join("Cy");
        test.party(ada, bo);

        ada.command("play", "hide, say Psst");

        assertEquals(
                List.of(true, true, false),
                Stream.of(ada, bo, cy).map(one -> one.hasInView(ada.player())).toList());
        assertEquals(List.of("Psst"), bo.messages());
        assertEquals(List.of(), cy.messages());
        bo.act("stab", ada.player());
        assertThrows(Refusal.class, () -> cy.act("stab", ada.player()));
    }
}
