package dev.ninegrid.server.social;

import dev.ninegrid.protocol.PlayerText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The persons who are on, by id and by name. */
final class People {
    private final Map<String, Person> byId = new LinkedHashMap<>();
    private final Map<String, Person> byName = new HashMap<>();

    void add(Person person) {
        byId.put(person.id, person);
        byName.put(PlayerText.nameKey(person.name), person);
    }

    void remove(Person person) {
        byId.remove(person.id, person);
        byName.remove(PlayerText.nameKey(person.name), person);
    }

    boolean has(Person person) {
        return person.equals(byId.get(person.id));
    }

    Optional<Person> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<Person> called(String name) {
        return Optional.ofNullable(byName.get(PlayerText.nameKey(name)));
    }

    List<Person> all() {
        return List.copyOf(byId.values());
    }
}
