package dev.ninegrid.server.game;

import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Terrain;
import java.util.List;

/**
 * One load of a game: what zones play by, and what clients are told.
 *
 * @param warnings faults that leave it playable; each is fit to show
 * @param build tells whether the jars are still those that the rules came from
 */
public record LoadedGame(Edition edition, PublishedGame published, List<String> warnings, String build) {
    /** A map with no game. */
    public static LoadedGame of(Terrain terrain) {
        return new LoadedGame(Edition.of(terrain), PublishedGame.NONE, List.of(), "");
    }

    int lastRevision() {
        return edition.terrains().values().stream()
                .mapToInt(terrain -> terrain.map().revision())
                .max()
                .orElse(0);
    }
}
