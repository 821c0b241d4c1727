package dev.ninegrid.server.game;

import static dev.ninegrid.server.testing.DebuggingPlayer.assertSays;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.game.GameException;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.SymbolicLinks;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sounds on their way from a game's folder to its clients. Each file's samples spell a word, to tell them apart. */
@Tag("slow")
class GameSoundsTest {
    private static final String DATA = """
            {"start": "east", "maps": {"east": {"music": "dawn"}, "west": {"music": "dusk"}},
             "sounds": {"bell": "Sound Files/Bell.WAV", "dawn": "dawn.wav", "dusk": {"file": "dusk.wav"}}}""";
    private static final int WAV_HEADER_BYTES = 44;

    private static final Game RULES = rules -> {
        rules.command("ring", "Rings.", (player, text) -> player.playSound("bell"));
        rules.command("fail", "Rings and fails.", (player, text) -> {
            player.playSound("bell");
            throw new IllegalStateException("on purpose");
        });
    };

    @TempDir
    Path folder;

    private Path game;
    private LoadedGame loaded;
    private Scenario world;

    @BeforeEach
    void write() throws IOException {
        game = TwoMapGame.writeIn(folder.resolve("game"));
        TwoMapGame.write(game.resolve("game.json"), DATA);
        writeSound("Sound Files/Bell.WAV", "ding");
        writeSound("dawn.wav", "dawn");
        writeSound("dusk.wav", "dusk");
    }

    /** 8-bit mono at 1,000 Hz, with a tag after the samples. */
    private void writeSound(String name, String samples) throws IOException {
        ByteBuffer file = ByteBuffer.allocate(WAV_HEADER_BYTES + samples.length() + 14);
        file.order(ByteOrder.LITTLE_ENDIAN)
                .put("RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\350\3\0\0\350\3\0\0\1\0\10\0data".getBytes(ISO_8859_1))
                .putInt(samples.length())
                .put((samples + "LIST\6\0\0\0secret").getBytes(ISO_8859_1));
        Files.createDirectories(game.resolve(name).getParent());
        Files.write(game.resolve(name), file.array());
    }

    private void start() {
        loaded = TwoMapGame.load(game, null, RULES);
        world = Scenario.playing(loaded, Scenario.newDatabase());
    }

    private ScenarioPlayer join(String name) {
        ScenarioPlayer player = world.beginJoining(Login.guest(name), ClientOptions.PLAIN);
        world.runUntil(() -> player.client.view().isPresent());
        return player;
    }

    private <T> T await(CompletableFuture<T> work) {
        world.runUntil(work::isDone);
        return work.join();
    }

    private List<String> wordsIn(CompletableFuture<Map<String, byte[]>> download) {
        return await(download).values().stream()
                .map(file -> new String(file, ISO_8859_1).substring(WAV_HEADER_BYTES))
                .toList();
    }

    private static String fileOf(ScenarioPlayer player, String sound) {
        return player.client.game().data().sounds().get(sound).file();
    }

    private void assertRefused(Object... parts) {
        var loader = new GameLoader(null, file -> {});
        assertSays(
                assertThrows(GameException.class, () -> loader.withoutRules(game))
                        .getMessage(),
                parts);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void clientDownloadsOnlyWhatItAsksForWithoutTags(boolean clustered) {
        if (clustered) {
            var cluster = new SimulatedCluster(TwoMapGame.load(game, null, RULES), Scenario.newDatabase());
            world = cluster.start(NodeRole.REALM, NodeRole.CHAT).server;
            Stream.of(NodeRole.GATE, NodeRole.ZONE).forEach(cluster::start);
            world.runFor(ofSeconds(1));
        } else {
            start();
        }
        ScenarioPlayer ada = join("Ada");
        ScenarioPlayer bob = join("Bob");
        assertNull(ada.filesCable);

        var effects = ada.client.fetchSoundEffects();
        var music = ada.client.fetchMusic(fileOf(ada, ada.view().map().music()));
        assertEquals(List.of("ding"), wordsIn(effects));
        assertEquals(List.of("dawn"), wordsIn(music));
        assertEquals(List.of(), wordsIn(ada.client.fetchMusic("unknown")));

        await(ada.client.command("ring", ""));
        var unused = ada.client.command("fail", "");
        world.runFor(ofSeconds(1));
        assertEquals(List.of(new ClientEvent.Sounded("bell")), ada.heard(ClientEvent.Sounded.class));
        assertEquals(List.of(), bob.heard(ClientEvent.Sounded.class));
    }

    @Test
    void cachedSoundsNeedNoConnectionAndAReloadBringsChangedOnes() throws IOException {
        start();
        world.downloads = folder.resolve("cache");
        await(join("Ada").client.fetchSoundEffects());
        ScenarioPlayer bob = join("Bob");
        assertEquals(List.of("ding"), wordsIn(bob.client.fetchSoundEffects()));
        assertNull(bob.filesCable);

        writeSound("Sound Files/Bell.WAV", "dong");
        world.components.play(TwoMapGame.load(game, loaded, RULES));
        world.runFor(ofSeconds(1));
        assertEquals(List.of("dong"), wordsIn(bob.client.fetchSoundEffects()));
    }

    @Test
    void replayHasTheSoundsAndASeekPlaysNone() throws Exception {
        start();
        ScenarioPlayer ada = join("Ada");
        Path file = folder.resolve("play.ngrec");
        await(ada.client.debugger().record(file));
        world.runFor(ofSeconds(1));
        await(ada.client.command("ring", ""));
        world.runFor(ofSeconds(1));
        await(ada.client.debugger().stopRecording());

        var heard = new ArrayList<ClientEvent>();
        ReplayClient replay = new ReplayClient(Recording.open(file), Runnable::run).begin(event -> {
            if (event instanceof ClientEvent.Sounded) {
                heard.add(event);
            }
        });
        assertEquals(List.of("ding"), wordsIn(replay.fetchSoundEffects()));
        assertEquals(List.of("dusk"), wordsIn(replay.fetchMusic(fileOf(ada, "dusk"))));
        replay.seek(replay.source().end());
        replay.seek(replay.source().start());
        assertEquals(List.of(), heard);
        replay.advance(ofSeconds(5));
        assertEquals(List.of(new ClientEvent.Sounded("bell")), heard);
    }

    @Test
    void rulesCanPlayOnlyTheGamesEffects() {
        TestWorld kit = TestWorld.start(game, RULES);
        TestPlayer ada = kit.join("Ada");
        ada.command("ring", "");
        assertEquals(List.of("bell"), ada.sounds());

        Player player = ada.player();
        assertSays(
                assertThrows(IllegalArgumentException.class, () -> player.playSound("bel"))
                        .getMessage(),
                "not in \"sounds\"");
        assertSays(
                assertThrows(IllegalArgumentException.class, () -> player.playSound("dawn"))
                        .getMessage(),
                "is a map's music");
    }

    @Test
    void unusableFileIsNamedAtLoad() throws IOException {
        writeSound("dawn.wav", "long".repeat(8_000));
        start();
        writeSound("Sound Files/Bell.WAV", "long".repeat(8_000));
        assertRefused("Sound Files/Bell.WAV is longer than the 30 seconds");

        Files.write(game.resolve("Sound Files/Bell.WAV"), new byte[] {-1, -5, 0, 0});
        assertRefused("Sound Files/Bell.WAV is MP3", "Export it as Ogg Vorbis");

        Files.delete(game.resolve("Sound Files/Bell.WAV"));
        assertRefused("names the sound Sound Files/Bell.WAV, which is not there");
    }

    @Test
    void fileOutsideTheGamesFolderIsNotServed() throws IOException {
        Path outside = Files.move(game.resolve("dusk.wav"), folder.resolve("private.wav"));
        TwoMapGame.write(game.resolve("game.json"), DATA.replace("dusk.wav", "../private.wav"));
        assertRefused("folder");

        TwoMapGame.write(game.resolve("game.json"), DATA);
        SymbolicLinks.createOrSkip(game.resolve("dusk.wav"), outside);
        assertRefused("is outside the game's folder");
    }
}
