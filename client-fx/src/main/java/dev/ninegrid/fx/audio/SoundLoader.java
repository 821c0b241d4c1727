package dev.ninegrid.fx.audio;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.sound.SampleReader;
import dev.ninegrid.game.sound.SoundEffectBudget;
import dev.ninegrid.game.sound.SoundFile;
import dev.ninegrid.game.sound.SoundFiles;
import dev.ninegrid.game.sound.SoundFormatException;
import dev.ninegrid.game.sound.WavFile;
import dev.ninegrid.text.UntrustedText;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Downloads and decodes sounds in the background, and hands music to the mixer. A file that cannot be had or decoded is
 * logged and stays silent. When a newer request has been made, the result of an older one is dropped.
 */
final class SoundLoader {
    private static final Logger LOG = LoggerFactory.getLogger(SoundLoader.class);

    private final GameClient client;
    private final Mixer mixer;
    private final Executor worker;
    private final AtomicInteger latestEffects = new AtomicInteger();
    private final AtomicInteger latestMusic = new AtomicInteger();
    private volatile Map<String, Effect> effects = Map.of();
    private volatile boolean effectsFailed;

    // Only the worker uses these.
    private byte[] musicContent = new byte[0];
    private double musicVolume;

    /** A decoded effect, with its entry in the game's data. */
    record Effect(WavFile file, GameData.Sound settings) {}

    /** @param worker runs one task at a time */
    SoundLoader(GameClient client, Mixer mixer, Executor worker) {
        this.client = client;
        this.mixer = mixer;
        this.worker = worker;
    }

    /** Null until it has been loaded. */
    @Nullable
    Effect effect(String name) {
        return effects.get(name);
    }

    /** Whether the last download of the effects failed. */
    boolean effectsFailed() {
        return effectsFailed;
    }

    /** The previous effects stay in use until these are ready. */
    void loadEffects(GameData game) {
        int request = latestEffects.incrementAndGet();
        var unused = orNothing(
                        client.fetchSoundEffects().whenComplete((files, failure) -> effectsFailed = failure != null))
                .thenAcceptAsync(
                        files -> {
                            if (request == latestEffects.get()) {
                                effects = decodeEffects(game, files);
                            }
                        },
                        worker);
    }

    private static Map<String, Effect> decodeEffects(GameData game, Map<String, byte[]> files) {
        var budget = new SoundEffectBudget();
        var decoded = new HashMap<String, WavFile>();
        files.forEach((name, content) -> {
            try {
                SoundFile file = SoundFiles.open(content);
                budget.add(file);
                decoded.put(name, file.decompressed());
            } catch (SoundFormatException unusable) {
                logUnusable(name, unusable);
            }
        });
        var byName = new HashMap<String, Effect>();
        game.sounds().forEach((name, settings) -> {
            WavFile file = decoded.get(settings.file());
            if (file != null) {
                byName.put(name, new Effect(file, settings));
            }
        });
        return byName;
    }

    /** Changes to this music, or to silence for null. Music that is already playing goes on undisturbed. */
    void loadMusic(GameData.@Nullable Sound music) {
        int request = latestMusic.incrementAndGet();
        CompletableFuture<Map<String, byte[]>> download =
                music == null ? CompletableFuture.completedFuture(Map.of()) : client.fetchMusic(music.file());
        var unused = orNothing(download)
                .thenAcceptAsync(
                        files -> {
                            if (request == latestMusic.get()) {
                                startMusic(music, files);
                            }
                        },
                        worker);
    }

    private void startMusic(GameData.@Nullable Sound music, Map<String, byte[]> files) {
        byte[] content = music == null ? null : files.get(music.file());
        if (music == null || content == null) {
            stopMusic();
        } else if (!Arrays.equals(content, musicContent) || music.volume() != musicVolume) {
            try {
                SoundFile file = SoundFiles.open(content);
                SampleReader reader = file.newReader();
                mixer.playMusic(reader, file.sampleRate(), music.volume());
                musicContent = content;
                musicVolume = music.volume();
            } catch (SoundFormatException unusable) {
                logUnusable(music.file(), unusable);
                stopMusic();
            }
        }
    }

    private void stopMusic() {
        musicContent = new byte[0];
        mixer.stopMusic();
    }

    private static CompletableFuture<Map<String, byte[]>> orNothing(CompletableFuture<Map<String, byte[]>> download) {
        return download.exceptionally(failure -> {
            LOG.info(
                    "Sounds were not downloaded. {}",
                    FutureFailures.messageOf(failure).english());
            return Map.of();
        });
    }

    private static void logUnusable(String file, SoundFormatException cause) {
        LOG.warn("The server's sound {} {}", UntrustedText.clean(file), cause.getMessage());
    }
}
