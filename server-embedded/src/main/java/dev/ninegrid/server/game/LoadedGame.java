package dev.ninegrid.server.game;

import com.google.protobuf.ByteString;
import dev.ninegrid.server.link.PublishedGame;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One load of a game: what zones play by, and what clients are told.
 *
 * @param warnings faults that leave it playable; each is fit to show
 * @param build tells whether the jars are still those that the rules came from
 * @param lastRevision the highest that any map has had, since one that has left the game may still run
 * @param mapHashes of each map's source files, by its name
 */
public record LoadedGame(
        GameVersion gameVersion,
        PublishedGame published,
        List<String> warnings,
        String build,
        int lastRevision,
        Map<String, ByteString> mapHashes) {
    private static final int MAX_WARNINGS_IN_CHAT = 10;

    /** A map with no game. */
    public static LoadedGame of(ZoneMap zoneMap) {
        return new LoadedGame(
                GameVersion.of(zoneMap),
                PublishedGame.NONE,
                List.of(),
                "",
                zoneMap.published().revision(),
                Map.of());
    }

    /** The last few warnings, which are those that stay in view, after a count of the others. */
    public List<String> warningsForChat() {
        int omitted = warnings.size() - MAX_WARNINGS_IN_CHAT;
        return omitted <= 1
                ? warnings
                : Stream.concat(
                                Stream.of("There are " + omitted + " more warnings than these. The log has them all."),
                                warnings.stream().skip(omitted))
                        .toList();
    }
}
