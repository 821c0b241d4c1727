package dev.ninegrid.client.status;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.util.List;

/**
 * What a player sees before entering.
 *
 * @param name the player's, as the account spells it
 * @param members the first 200 of those in the world
 */
public record Lobby(String server, String name, boolean hasAccount, List<MapEntry> maps, List<PlayerEntry> members) {
    public Lobby {
        maps = List.copyOf(maps);
        members = List.copyOf(members);
    }

    public record MapEntry(String name, int players) {}

    public record PlayerEntry(String name, boolean away) {}

    public static Lobby of(Wire.Welcome wire) {
        return new Lobby(
                UntrustedText.clean(wire.getServer()),
                UntrustedText.clean(wire.getName()),
                wire.getHasAccount(),
                wire.getMapsList().stream()
                        .map(map -> new MapEntry(UntrustedText.clean(map.getName()), map.getPlayers()))
                        .toList(),
                wire.getMembersList().stream()
                        .map(member -> new PlayerEntry(UntrustedText.clean(member.getName()), member.getAway()))
                        .toList());
    }
}
