package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;
import java.util.List;
import java.util.stream.Stream;

/** Selections from the files that a game's description lists. */
public final class GameFileLists {
    private GameFileLists() {}

    /** The art, and then the sounds. A server keeps the contents in this order. */
    public static List<Wire.MapInfo.File> all(Wire.GameInfo game) {
        return Stream.concat(game.getArtList().stream(), sounds(game).stream()).toList();
    }

    /** The effects, and then the music. */
    public static List<Wire.MapInfo.File> sounds(Wire.GameInfo game) {
        return Stream.concat(game.getSoundEffectsList().stream(), game.getMusicList().stream())
                .toList();
    }

    /** The music file of that name, or none. */
    public static List<Wire.MapInfo.File> music(Wire.GameInfo game, String name) {
        return game.getMusicList().stream()
                .filter(file -> file.getName().equals(name))
                .limit(1)
                .toList();
    }
}
