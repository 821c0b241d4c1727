package dev.ninegrid.server;

import static dev.ninegrid.server.testing.Scenario.at;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.session.TestClients;
import dev.ninegrid.diagnostics.RecordingRange;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingCopier;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.FakeConnection;
import dev.ninegrid.server.testing.MarkedGame;
import dev.ninegrid.server.testing.MarkerSearch;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks docs/client-data.md: of the markers in a {@link MarkedGame}, a guest gets the public ones and no other. */
class ClientDataTest {
    private static final Set<String> IN_DOWNLOADS = Set.of("publictiles", "publicart", "publictext");
    private static final Set<String> IN_GAME_AND_FRAMES =
            Set.of("publicmap", "publicunit", "publichelp", "publicvalue", "publictoowner");

    @TempDir
    Path folder;

    private Path game;
    private GameReloader reloader;
    private Scenario world;

    /** A real client, and every byte that reaches it over TCP and UDP. */
    private final class Guest implements TestClients.FakeNetwork {
        final List<ByteArrayOutputStream> streams = new ArrayList<>();
        final ByteArrayOutputStream datagrams = new ByteArrayOutputStream();
        final List<ClientEvent> events = new ArrayList<>();
        final EmbeddedChannel thread =
                EmbeddedChannel.builder().ticker(world.clock).build();
        final GameClient client;
        private FakeConnection gate;

        Guest(Login login, ClientOptions options) {
            // Datagrams are encrypted, so frames can be searched only if they come by TCP.
            ClientOptions readable = options.withFramesByUdp(false);
            client = TestClients.over(thread.eventLoop(), this, login, readable, folder.resolve("cache"), events::add);
        }

        @Override
        public Channel connect(Wire.Hello.Service service) {
            FakeConnection cable = world.plugIn();
            var stream = new ByteArrayOutputStream();
            streams.add(stream);
            cable.onDown = stream::writeBytes;
            gate = service == Wire.Hello.Service.GATE ? cable : gate;
            return cable.clientEnd;
        }

        @Override
        public Consumer<byte[]> openUdp(Consumer<byte[]> receiver) {
            return gate.udp.open(receiver.andThen(datagrams::writeBytes));
        }

        @Override
        public void direct(Wire.Hello.Service service, int port) {}

        void playUntil(BooleanSupplier condition) {
            world.runUntil(() -> {
                thread.runPendingTasks();
                return condition.getAsBoolean();
            });
        }

        void playFor(Duration duration) {
            long end = world.clock.nanoTime() + duration.toNanos();
            playUntil(() -> world.clock.nanoTime() >= end);
        }

        void await(CompletableFuture<?> work) {
            playUntil(work::isDone);
        }

        Set<String> markersOnTheWire() {
            var search = new MarkerSearch().in(datagrams.toByteArray());
            streams.forEach(stream -> search.in(stream.toByteArray()));
            return search.found();
        }
    }

    @BeforeEach
    void start() throws Exception {
        game = MarkedGame.writeIn(folder.resolve("zq_hostfolder_zq"));
        reloader = new GameReloader(GameSource.folder(game, null));
        world = Scenario.playing(TwoMapGame.load(game, null, new MarkedGame()), Scenario.newDatabase());
    }

    private void save(String file, String text) {
        TwoMapGame.write(game.resolve(file), text);
        for (int poll = 0; poll < 5; poll++) {
            reloader.poll(new ScenarioReloadTarget(world, loaded -> TwoMapGame.load(game, loaded, new MarkedGame())));
        }
    }

    private void breakAndMendTheGame() throws IOException {
        String map = "maps/zq_publicmap_zq.tmx";
        MarkedGame.writeImage(folder.resolve("zq_outsidename_zq.png"), "zq_outsidepixels_zq", "");
        save("game.json", "{\"zq_brokendata_zq\": 1}");
        save("game.json", MarkedGame.DATA);
        save(map, MarkedGame.MAP.replace("orthogonal", "zq_brokenmap_zq"));
        save(map, MarkedGame.MAP.replace("zq_missingimage_zq", "../../zq_outsidename_zq"));
        save(map, MarkedGame.MAP.replace("zq_objectproperty_zq", "zq_editedproperty_zq"));
    }

    private static Set<String> markersInFilesUnder(Path folder) throws IOException {
        var search = new MarkerSearch();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                search.in(contentsOf(file));
            }
        }
        return search.found();
    }

    /** A recording's part headers interrupt its zlib streams, so its entries are added as they are read. */
    private static byte[] contentsOf(Path file) throws IOException {
        var contents = new ByteArrayOutputStream();
        Files.copy(file, contents);
        if (Recording.isRecording(file)) {
            Recording recording = Recording.open(file);
            recording.read(recording.start(), recording.end(), entry -> entry.writeTo(contents));
        }
        return contents.toByteArray();
    }

    @SafeVarargs
    private static Set<String> union(Collection<String>... parts) {
        Set<String> all = new TreeSet<>();
        for (Collection<String> part : parts) {
            all.addAll(part);
        }
        return all;
    }

    @ParameterizedTest
    @EnumSource(SyncMode.class)
    void guestGetsThePublicMarkersAndNoOther(SyncMode sync) throws Exception {
        ScenarioPlayer owner = world.tryJoining(Login.owner("Owner", world.components.ownerKey), ClientOptions.PLAIN);
        var guest = new Guest(
                Login.guest("Guest"),
                ClientOptions.PLAIN.withSync(sync).withPredicting(true).withLobby(true));
        GameClient client = guest.client;
        guest.playUntil(() -> guest.events.stream().anyMatch(ClientEvent.InLobby.class::isInstance));
        guest.await(client.debugger().record(folder.resolve("recordings/whole.ngrec")));
        client.enter();
        guest.playUntil(() -> client.view().isPresent());

        client.debug(true, true);
        client.debugger().traceClicks(true);
        guest.await(client.fetchArt());
        client.walkTo(at(7, 7));
        guest.await(client.debugger()
                .order(DebuggingPlayer.order()
                        .setWatch(Wire.DebugOrder.Watch.newBuilder()
                                .setCensus(true)
                                .setInspect(owner.id()))));
        for (String command : List.of("fail", "job", "unknown")) {
            guest.await(client.command(command, ""));
        }
        guest.await(client.command("note", "zq_typed_zq"));
        guest.await(client.say("zq_chat_zq"));
        guest.playFor(ofSeconds(1));
        breakAndMendTheGame();
        guest.playFor(ofSeconds(2));
        guest.await(client.debugger().stopRecording());
        guest.await(client.debugger().saveJournal(folder.resolve("recordings/last.ngrec")));
        RecordingRange all = RecordingRange.allOf(Recording.open(folder.resolve("recordings/whole.ngrec")));
        all.exportTest(folder.resolve("recordings/RecordedTest.java"));
        all.exportTrace(folder.resolve("recordings/trace.json"));

        assertEquals(union(IN_DOWNLOADS, IN_GAME_AND_FRAMES, Set.of("typed", "chat")), guest.markersOnTheWire());
        assertEquals(IN_DOWNLOADS, markersInFilesUnder(folder.resolve("cache")));
        assertEquals(union(IN_DOWNLOADS, IN_GAME_AND_FRAMES), markersInFilesUnder(folder.resolve("recordings")));

        // Every fault did happen, and the search does see into compressed comments and pixels.
        var toldToOwner = new MarkerSearch()
                .in(owner.heard(ClientEvent.Notice.class).toString().getBytes(ISO_8859_1));
        assertIncludes(
                toldToOwner.found(),
                "timerfault",
                "handlerfault",
                "jobfault",
                "brokendata",
                "brokenmap",
                "outsidename",
                "missingimage");
        assertIncludes(markersInFilesUnder(game), "mapimagetext", "artimagetext", "hiddenimage", "unusedart");
    }

    private static void assertIncludes(Set<String> found, String... markers) {
        assertTrue(found.containsAll(List.of(markers)), found.toString());
    }

    @Test
    void recordingHoldsNoPasswordSessionTicketOrKey() throws Exception {
        var player = new Guest(Login.newAccount("Guest", "zq_password_zq"), ClientOptions.PLAIN.withPredicting(true));
        Path file = folder.resolve("play.ngrec");
        player.await(player.client.debugger().record(file));
        player.playUntil(() -> player.client.view().isPresent());
        player.await(player.client.changePassword("zq_password_zq", "zq_newpassword_zq"));
        player.playFor(ofSeconds(1));
        player.await(player.client.debugger().stopRecording());

        String recorded = new String(contentsOf(file), ISO_8859_1);
        List<ByteString> secrets = secretsGivenTo(player);
        assertTrue(secrets.size() >= 6, secrets.toString());
        secrets.forEach(secret -> assertFalse(recorded.contains(secret.toString(ISO_8859_1))));
        assertEquals(
                union(IN_DOWNLOADS, IN_GAME_AND_FRAMES),
                new MarkerSearch().in(contentsOf(file)).found());
    }

    private static List<ByteString> secretsGivenTo(Guest player) throws IOException {
        List<ByteString> secrets = new ArrayList<>();
        for (ByteArrayOutputStream stream : player.streams) {
            for (var in = CodedInputStream.newInstance(stream.toByteArray()); !in.isAtEnd(); ) {
                var message = Wire.ServerMessage.parseFrom(in.readBytes());
                secrets.addAll(List.of(
                        message.getTicket().getTicket(),
                        message.getTicket().getSession(),
                        message.getWelcome().getFilesKey(),
                        message.getWelcome().getArtKey(),
                        message.getUdpKey().getKey(),
                        message.getChatPass().getTicket()));
            }
        }
        return secrets.stream().filter(secret -> !secret.isEmpty()).distinct().toList();
    }

    @Test
    void publicCopyOfAZonesRecordingHoldsEveryUnitButNothingTypedOrPrivate() throws Exception {
        Path recordings = folder.resolve("recordings");
        world = new Scenario(
                world.clock,
                null,
                null,
                new ServerSetup().record(recordings),
                Scenario.newDatabase(),
                unused -> TwoMapGame.load(game, null, new MarkedGame()));
        DebuggingPlayer owner = DebuggingPlayer.owning(world, at(5, 5));

        world.runFor(ofSeconds(1));
        owner.await(owner.player.client.command("note", "zq_typed_zq and more"));
        world.runFor(ofSeconds(2));
        owner.player.client.close();
        world.runFor(ofSeconds(1));
        Path copies = Files.createDirectory(folder.resolve("copies"));
        try (Stream<Path> all = Files.walk(recordings)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Recording whole = Recording.open(file);
                RecordingCopier.copyViewable(whole, whole.start(), whole.end(), copies.resolve(file.getFileName()));
            }
        }

        assertTrue(markersInFilesUnder(recordings).containsAll(Set.of("typed", "servervalue")));
        assertEquals(
                union(IN_DOWNLOADS, Set.of("publicmap", "publicunit", "publichelp", "publicvalue", "outofview")),
                markersInFilesUnder(copies));
    }
}
