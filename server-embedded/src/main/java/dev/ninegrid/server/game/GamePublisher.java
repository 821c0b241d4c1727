package dev.ninegrid.server.game;

import com.google.protobuf.ByteString;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.game.ClientGameData;
import dev.ninegrid.game.GameArt;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.write.ImageMetadata;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Builds the part of a game that clients receive: its visible data, attribute defaults, command help, art and sounds. */
final class GamePublisher {
    private GamePublisher() {}

    static PublishedGame publish(GameData data, RuleSet rules, GameFiles gameFiles, boolean checksImages)
            throws GameException, IOException {
        Map<String, byte[]> images = readImages(data.images(), gameFiles);
        if (checksImages) {
            GameArt.decode(images).check(data);
            if (!data.icon().isEmpty()) {
                var unused = GameArt.decode(readImages(List.of(data.icon()), gameFiles));
            }
        }
        var defaults = new TreeMap<String, Object>();
        rules.attributes().stream()
                .filter(attribute -> attribute.visibility() != Attribute.Visibility.SERVER)
                .forEach(attribute -> defaults.put(attribute.name(), attribute.defaultValue()));
        var shown = new ClientGameData(data, defaults.keySet(), !rules.choices().isEmpty());
        var info = Wire.GameInfo.newBuilder()
                .setData(shown.json())
                .putAllDefaults(AttributeCodec.encode(defaults))
                .putAllCommands(rules.help());
        var files = new ArrayList<ByteString>();
        shown.imageNames().forEach((path, name) -> {
            ByteString content = ByteString.copyFrom(ImageMetadata.stripPng(Objects.requireNonNull(images.get(path))));
            files.add(content);
            info.addArtBuilder().setName(name).setSize(content.size()).setSha256(ContentHash.of(content));
        });
        files.addAll(SoundPublisher.publish(data, shown.soundNames(), gameFiles, info));
        return new PublishedGame(info.build(), files);
    }

    private static Map<String, byte[]> readImages(Collection<String> paths, GameFiles gameFiles)
            throws GameException, IOException {
        var images = new TreeMap<String, byte[]>();
        int bytesLeft = MapBundle.MAX_BYTES;
        for (String name : paths) {
            byte[] image;
            try {
                image = gameFiles.read(name, bytesLeft);
            } catch (NoSuchFileException absent) {
                throw new GameException(
                        "%s names the image %s, which is not there. Give its path from the game's folder, in the file's own letter case."
                                .formatted(GameData.FILE, UntrustedText.clean(name)),
                        absent);
            }
            images.put(name, image);
            bytesLeft -= image.length;
            if (bytesLeft < 0 || images.size() > MapBundle.MAX_FILES) {
                throw new GameException("A game may have %d images, of %d MB together. Use fewer or smaller ones."
                        .formatted(MapBundle.MAX_FILES, MapBundle.MAX_BYTES >> 20));
            }
        }
        return images;
    }
}
