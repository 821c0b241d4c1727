package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.LookAlikes;
import dev.ninegrid.protocol.PlayerText;
import java.util.List;

/** A name, as far as it tells players apart. It need not be anyone's. */
record Handle(String server, String nameKey) {
    static Handle of(String server, String name) {
        return new Handle(server, PlayerText.nameKey(name));
    }

    /** One for each of the name's skeletons. They equal no player's handle, since a name's key has no control character. */
    static List<Handle> lookingLike(String server, String name) {
        return LookAlikes.skeletons(name).stream()
                .map(skeleton -> new Handle(server, "\t" + skeleton))
                .toList();
    }
}
