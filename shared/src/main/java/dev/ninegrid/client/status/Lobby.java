package dev.ninegrid.client.status;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.util.List;
import java.util.Map;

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

    /** A map and its number of players. The translations are those of its title, by language tag. */
    public record MapEntry(String title, Map<String, String> translations, int players) {
        static MapEntry of(Wire.Welcome.Place wire) {
            return new MapEntry(
                    UntrustedText.clean(wire.getTitle().isEmpty() ? wire.getName() : wire.getTitle()),
                    wire.getTranslationsMap(),
                    wire.getPlayers());
        }

        public String titleIn(String language) {
            return UntrustedText.clean(translations.getOrDefault(language, title));
        }
    }

    public record PlayerEntry(String name, boolean away) {}

    public static Lobby of(Wire.Welcome wire) {
        return new Lobby(
                UntrustedText.clean(wire.getServer()),
                UntrustedText.clean(wire.getName()),
                wire.getHasAccount(),
                wire.getMapsList().stream().map(MapEntry::of).toList(),
                wire.getMembersList().stream()
                        .map(member -> new PlayerEntry(UntrustedText.clean(member.getName()), member.getAway()))
                        .toList());
    }
}
