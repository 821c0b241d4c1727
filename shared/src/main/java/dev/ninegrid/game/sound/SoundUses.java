package dev.ninegrid.game.sound;

import dev.ninegrid.game.GameData;

/** Tells a game's music from its effects, by how its data uses each sound. Only a server's data lists the maps. */
public final class SoundUses {
    private SoundUses() {}

    public static boolean isMusic(GameData game, String sound) {
        return game.maps().values().stream().anyMatch(map -> map.music().equals(sound));
    }

    /** A sound that nothing names is an effect, since the rules may play it. */
    public static boolean isEffect(GameData game, String sound) {
        return !isMusic(game, sound)
                || game.effects().values().stream()
                        .anyMatch(effect -> effect.sound().equals(sound));
    }
}
