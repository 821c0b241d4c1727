package dev.ninegrid.server.game;

import com.google.protobuf.ByteString;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The result of loading a game: the version that zones run, and what clients receive.
 *
 * @param warnings problems that leave the game playable, worded for its developer
 * @param build identifies the jars that the rules came from, so that a reload can tell whether they have changed
 * @param lastRevision the highest revision that any map has had, since a map that was removed from the game may still
 *     be running
 * @param mapHashes the hash of each map's source files, by the map's name
 */
public record LoadedGame(
        GameVersion gameVersion,
        PublishedGame published,
        List<UserMessage> warnings,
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

    /** The same files with another copy of the same rules. */
    public LoadedGame withRules(RuleSet rules) {
        return new LoadedGame(
                new GameVersion(
                        gameVersion.data(),
                        rules,
                        gameVersion.start(),
                        gameVersion.maps(),
                        gameVersion.movedMaps(),
                        gameVersion.fingerprint()),
                published,
                warnings,
                build,
                lastRevision,
                mapHashes);
    }

    /** The last few warnings, which are the ones that stay visible in chat, preceded by a count of the others. */
    public List<UserMessage> warningsForChat() {
        int omitted = warnings.size() - MAX_WARNINGS_IN_CHAT;
        return omitted <= 1
                ? warnings
                : Stream.concat(
                                Stream.of(UserMessage.of(
                                        "There are %s more warnings than these. The log has them all.", omitted)),
                                warnings.stream().skip(omitted))
                        .toList();
    }
}
