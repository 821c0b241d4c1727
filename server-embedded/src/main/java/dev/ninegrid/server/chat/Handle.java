package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.PlayerText;

/** A name, as far as it tells players apart. It need not be anyone's. */
record Handle(String server, String nameKey) {
    static Handle of(String server, String name) {
        return new Handle(server, PlayerText.nameKey(name));
    }
}
