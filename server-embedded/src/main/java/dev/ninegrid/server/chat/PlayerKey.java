package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.text.UntrustedText;
import java.util.List;

/** A normalised player name on one game server, used as a map key. No such player need exist. */
record PlayerKey(String server, String nameKey) {
    static PlayerKey of(String server, String name) {
        return new PlayerKey(server, UntrustedText.nameKey(name));
    }

    /**
     * One key for each of the name's confusable skeletons. None equals a real player's key, since they start with a
     * control character, which a normalised name never contains.
     */
    static List<PlayerKey> lookingLike(String server, String name) {
        return ConfusableNames.skeletons(name).stream()
                .map(skeleton -> new PlayerKey(server, "\t" + skeleton))
                .toList();
    }
}
