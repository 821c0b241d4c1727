package dev.ninegrid.server.game;

import com.google.protobuf.ByteString;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.game.sound.SoundEffectBudget;
import dev.ninegrid.game.sound.SoundFile;
import dev.ninegrid.game.sound.SoundFiles;
import dev.ninegrid.game.sound.SoundFormatException;
import dev.ninegrid.game.sound.SoundUses;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Reads and checks a game's sound files, and lists them for clients. */
final class SoundPublisher {
    private static final int MAX_FILES = 1_024;
    private static final int MAX_TOTAL_BYTES = 128 << 20;

    private SoundPublisher() {}

    /**
     * Adds the sounds to the description, and returns their contents in its order.
     *
     * @param sentNames the name that clients know each file by, by its path
     */
    static List<ByteString> publish(
            GameData data, Map<String, String> sentNames, GameFiles gameFiles, Wire.GameInfo.Builder info)
            throws GameException, IOException {
        Set<String> effectPaths = pathsOf(data, SoundUses::isEffect);
        Set<String> musicPaths = pathsOf(data, SoundUses::isMusic);
        var budget = new SoundEffectBudget();
        var contents = new ArrayList<ByteString>();
        var music = new ArrayList<ByteString>();
        long bytes = 0;
        for (Map.Entry<String, String> file : sentNames.entrySet()) {
            String path = file.getKey();
            ByteString content;
            try {
                SoundFile sound = SoundFiles.open(read(path, gameFiles));
                if (effectPaths.contains(path)) {
                    budget.add(sound);
                }
                content = ByteString.copyFrom(sound.withoutMetadata());
            } catch (SoundFormatException unusable) {
                throw new GameException(UntrustedText.clean(path) + " " + unusable.getMessage(), unusable);
            }
            bytes += content.size();
            if (bytes > MAX_TOTAL_BYTES || sentNames.size() > MAX_FILES) {
                throw new GameException(
                        "A game may have %d sound files, of %d MB together. Use fewer, or export them as Ogg Vorbis."
                                .formatted(MAX_FILES, MAX_TOTAL_BYTES >> 20));
            }
            var listed = Wire.MapInfo.File.newBuilder()
                    .setName(file.getValue())
                    .setSize(content.size())
                    .setSha256(ContentHash.of(content));
            if (effectPaths.contains(path)) {
                info.addSoundEffects(listed);
                contents.add(content);
            }
            if (musicPaths.contains(path)) {
                info.addMusic(listed);
                music.add(content);
            }
        }
        contents.addAll(music);
        return contents;
    }

    private static Set<String> pathsOf(GameData data, BiPredicate<GameData, String> use) {
        return data.sounds().entrySet().stream()
                .filter(sound -> use.test(data, sound.getKey()))
                .map(sound -> sound.getValue().file())
                .collect(Collectors.toSet());
    }

    private static byte[] read(String path, GameFiles gameFiles) throws GameException, IOException {
        try {
            return gameFiles.read(path, SoundFiles.MAX_BYTES);
        } catch (NoSuchFileException absent) {
            throw new GameException(
                    "%s names the sound %s, which is not there. Give its path from the game's folder, in the file's own letter case."
                            .formatted(GameData.FILE, UntrustedText.clean(path)),
                    absent);
        }
    }
}
