package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.text.PlayerText;
import java.util.List;

/** A name, as far as it tells players apart. It need not be anyone's. */
record PlayerKey(String server, String nameKey) {
    static PlayerKey of(String server, String name) {
        return new PlayerKey(server, PlayerText.nameKey(name));
    }

    /** One for each of the name's skeletons. They equal no player's handle, since a name's key has no control character. */
    static List<PlayerKey> lookingLike(String server, String name) {
        return ConfusableNames.skeletons(name).stream()
                .map(skeleton -> new PlayerKey(server, "\t" + skeleton))
                .toList();
    }
}
