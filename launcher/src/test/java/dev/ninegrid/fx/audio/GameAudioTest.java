package dev.ninegrid.fx.audio;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.settings.Volumes;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TestGameFolder;
import dev.ninegrid.map.Projection;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.function.Predicate;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** From a real server to the samples that a device gets. Each sound is a constant level, which identifies it. */
@Tag("slow")
@Timeout(60)
class GameAudioTest {
    private static final String DATA = """
            {"start": "east", "maps": {"east": {"music": "dawn"}, "west": {"music": "dusk"}},
             "units": {"bell": {}}, "effects": {"ring": {"sound": "ring"}},
             "sounds": {"ring": {"file": "ring.wav", "range": 10}, "dawn": "dawn.wav", "dusk": "dusk.wav"}}""";

    @TempDir
    Path game;

    private final BlockingQueue<Levels> blocks = new SynchronousQueue<>();
    private Volumes volumes = new Volumes(100, 100, 100);
    private SocketPlayer ada;
    private GameAudio audio;
    private Projection projection;

    /** At the end of a block, in 128ths of full scale. */
    private record Levels(long left, long right) {}

    private final class Device extends OutputStream {
        @Override
        public void write(byte[] block, int offset, int length) throws IOException {
            try {
                blocks.put(new Levels(levelAt(block, length - 4), levelAt(block, length - 2)));
            } catch (InterruptedException stopped) {
                throw new InterruptedIOException();
            }
        }

        @Override
        public void write(int sample) {
            throw new UnsupportedOperationException();
        }

        private long levelAt(byte[] block, int at) {
            return Math.round(block[at + 1] + Byte.toUnsignedInt(block[at]) / 256.0);
        }
    }

    private void writeSound(String name, int level) throws IOException {
        var samples = new byte[2_000];
        Arrays.fill(samples, (byte) level);
        var format = new AudioFormat(8_000, 8, 1, true, false);
        AudioSystem.write(
                new AudioInputStream(new ByteArrayInputStream(samples), format, samples.length),
                AudioFileFormat.Type.WAVE,
                game.resolve(name).toFile());
    }

    private Levels await(Predicate<Levels> condition) throws InterruptedException {
        while (true) {
            ada.news().forEach(audio::onEvent);
            audio.update(projection, volumes);
            Levels levels = blocks.take();
            if (condition.test(levels)) {
                return levels;
            }
        }
    }

    private Levels heardAfter(String command, String text) throws Exception {
        await(new Levels(0, 0)::equals);
        ada.client.command(command, text).get();
        return await(levels -> levels.left() != 0);
    }

    @Test
    void playerHearsTheMapsMusicAndTheEffectsWhereTheyHappen() throws Exception {
        TestGameFolder.write(
                game,
                BellRules.class,
                "<objectgroup name='Spawn'><object x='100' y='100'><point/></object></objectgroup>");
        Files.writeString(game.resolve("game.json"), DATA);
        writeSound("dawn.wav", 20);
        writeSound("dusk.wav", -20);
        writeSound("ring.wav", 80);
        try (GameServer server = GameServer.start(new ServerSetup(), GameSource.folder(game, null));
                var connector = new Connector(1)) {
            var address = new ServerAddress("127.0.0.1", server.address().getPort());
            ada = new SocketPlayer(connector, address, Login.guest("Ada"), ClientOptions.PLAIN);
            ada.next(ClientEvent.Joined.class);
            projection = ada.client.fetchMap(share -> {}).get().projection();
            audio = new GameAudio(ada.client, Device::new, Runnable::run);

            await(new Levels(20, 20)::equals);
            ada.client.command("west", "").get();
            await(new Levels(-20, -20)::equals);
            writeSound("dusk.wav", -40);
            await(new Levels(-40, -40)::equals);

            volumes = new Volumes(100, 0, 100);
            assertEquals(new Levels(80, 80), heardAfter("reward", ""));
            Levels nearWest = heardAfter("ring", "-2");
            assertTrue(nearWest.left() == 80 && nearWest.right() < 75, nearWest.toString());
            Levels farEast = heardAfter("ring", "6");
            assertTrue(farEast.right() == 20 && farEast.left() < 15, farEast.toString());
            audio.close();
            blocks.poll();
        }
    }
}
