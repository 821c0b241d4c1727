package dev.ninegrid.server.game;

import com.google.protobuf.ByteString;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Terrain;
import java.util.List;
import java.util.Map;

/**
 * One load of a game: what zones play by, and what clients are told.
 *
 * @param warnings faults that leave it playable; each is fit to show
 * @param build tells whether the jars are still those that the rules came from
 * @param lastRevision the highest that any map has had, since one that has left the game may still run
 * @param mapHashes of each map's source files, by its name
 */
public record LoadedGame(
        Edition edition,
        PublishedGame published,
        List<String> warnings,
        String build,
        int lastRevision,
        Map<String, ByteString> mapHashes) {
    /** A map with no game. */
    public static LoadedGame of(Terrain terrain) {
        return new LoadedGame(
                Edition.of(terrain),
                PublishedGame.NONE,
                List.of(),
                "",
                terrain.map().revision(),
                Map.of());
    }
}
