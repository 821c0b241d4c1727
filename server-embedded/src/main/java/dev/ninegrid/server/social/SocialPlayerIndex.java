package dev.ninegrid.server.social;

import dev.ninegrid.text.UntrustedText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The online players, by id and by name. */
final class SocialPlayerIndex {
    private final Map<String, SocialPlayer> byId = new LinkedHashMap<>();
    private final Map<String, SocialPlayer> byName = new HashMap<>();

    void add(SocialPlayer player) {
        byId.put(player.id, player);
        byName.put(UntrustedText.nameKey(player.name), player);
    }

    void remove(SocialPlayer player) {
        byId.remove(player.id, player);
        byName.remove(UntrustedText.nameKey(player.name), player);
    }

    boolean has(SocialPlayer player) {
        return player.equals(byId.get(player.id));
    }

    Optional<SocialPlayer> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<SocialPlayer> called(String name) {
        return Optional.ofNullable(byName.get(UntrustedText.nameKey(name)));
    }

    List<SocialPlayer> all() {
        return List.copyOf(byId.values());
    }
}
