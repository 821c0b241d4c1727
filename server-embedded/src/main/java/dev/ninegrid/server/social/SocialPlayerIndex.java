package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.PlayerText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The persons who are on, by id and by name. */
final class SocialPlayerIndex {
    private final Map<String, SocialPlayer> byId = new LinkedHashMap<>();
    private final Map<String, SocialPlayer> byName = new HashMap<>();

    void add(SocialPlayer person) {
        byId.put(person.id, person);
        byName.put(PlayerText.nameKey(person.name), person);
    }

    void remove(SocialPlayer person) {
        byId.remove(person.id, person);
        byName.remove(PlayerText.nameKey(person.name), person);
    }

    boolean has(SocialPlayer person) {
        return person.equals(byId.get(person.id));
    }

    Optional<SocialPlayer> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<SocialPlayer> called(String name) {
        return Optional.ofNullable(byName.get(PlayerText.nameKey(name)));
    }

    List<SocialPlayer> all() {
        return List.copyOf(byId.values());
    }
}
