package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.util.Locale;
import java.util.Set;

/** Parses and builds NAME@SERVER names. A player's name is unique only on their own game server. */
record QualifiedNames(Set<String> servers) {
    /** The text after the last @ is taken as a game server's name only if such a server exists. */
    Wire.ChatLine.Name parse(String typed, String home) {
        String name = UntrustedText.clean(typed);
        int at = name.lastIndexOf('@');
        String server = name.substring(at + 1).toLowerCase(Locale.ROOT);
        return at > 0 && servers.size() > 1 && servers.contains(server)
                ? qualify(name.substring(0, at), server)
                : qualify(name, home);
    }

    /** With only one game server, players never see its name. */
    Wire.ChatLine.Name qualify(String name, String server) {
        return Wire.ChatLine.Name.newBuilder()
                .setName(name)
                .setServer(servers.size() > 1 ? server : "")
                .build();
    }

    PlayerKey keyOf(String typed, String home) {
        return keyOf(parse(typed, home), home);
    }

    PlayerKey keyOf(Wire.ChatLine.Name name, String home) {
        return PlayerKey.of(name.getServer().isEmpty() ? home : name.getServer(), name.getName());
    }

    /** Removes the home server's name, unless the remainder would then mean another player. */
    String shortest(String typed, String home) {
        Wire.ChatLine.Name name = parse(typed, home);
        return parse(name.getName(), home).equals(name) ? name.getName() : typed;
    }
}
