package dev.ninegrid.server.social;

import dev.ninegrid.protocol.ChatText;
import dev.ninegrid.protocol.LookAlikeIndex;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.store.Guild;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Who is in which party, guild and room. It keeps their groups in step, and tells them of comings and goings. */
final class Circles {
    private final Directory directory;
    private final Consumer<String> onPartyChange;
    private final Map<String, Circle> byId = new HashMap<>();
    private final Map<String, Circle> roomsByName = new HashMap<>();
    private final LookAlikeIndex<Circle> roomsByLook = new LookAlikeIndex<>();
    private final Map<String, Set<Circle>> byMember = new HashMap<>();

    Circles(Directory directory, Consumer<String> onPartyChange) {
        this.onPartyChange = onPartyChange;
        this.directory = directory;
    }

    /** Returns the one that is open under its id or its room name already, if any is. */
    Circle open(Circle wanted) {
        Circle circle =
                wanted.isRoom() ? roomsByName.computeIfAbsent(PlayerText.nameKey(wanted.name), none -> wanted) : wanted;
        if (circle.isRoom()) {
            roomsByLook.add(circle.name, circle);
        }
        directory.declare(circle.group());
        return byId.computeIfAbsent(circle.id(), none -> circle);
    }

    /** The room of that name, or else one whose name looks like it. */
    Optional<Circle> room(String name) {
        return Optional.ofNullable(roomsByName.get(PlayerText.nameKey(name)))
                .or(() -> roomsByLook.find(name).stream().findFirst());
    }

    /** Gives one person's places to another, who leads wherever the first did. */
    void replace(Person before, Person after) {
        for (Circle circle : of(before.id).toList()) {
            var members = new LinkedHashMap<>(circle.members);
            circle.members.clear();
            members.forEach((member, name) -> circle.members.put(member.equals(before.id) ? after.id : member, name));
            seat(circle, after.id, after.name);
            unseat(circle, before.id);
        }
    }

    /** Adds a person who has just become a member of the chat service to the groups of their circles. */
    void connect(Person person) {
        of(person.id).forEach(circle -> directory.add(circle.id(), person.id));
    }

    List<Circle> of(String member, Wire.Circle.Kind kind) {
        return of(member).filter(circle -> circle.kind == kind).toList();
    }

    private Stream<Circle> of(String member) {
        return byMember.getOrDefault(member, Set.of()).stream();
    }

    /** Anyone can come and go in a room at will, so to announce that would be a way round a mute or an ignore. */
    void admit(Circle circle, Person person) {
        if (!circle.isRoom()) {
            announce(circle, person.name + " has joined.");
        }
        seat(circle, person.id, person.name);
        person.invitations.remove(circle);
    }

    void seat(Circle circle, String member, String name) {
        circle.members.put(member, name);
        byMember.computeIfAbsent(member, none -> new LinkedHashSet<>()).add(circle);
        if (directory.has(member)) {
            directory.add(circle.id(), member);
        }
        if (circle.kind == Wire.Circle.Kind.PARTY) {
            onPartyChange.accept(name);
        }
    }

    /** The news goes on from the member's name. */
    void dismiss(Circle circle, String member, String news, boolean kicked) {
        String name = circle.members.get(member);
        boolean led = circle.leader().equals(member);
        if (name != null) {
            unseat(circle, member);
            if (led || kicked || !circle.isRoom()) {
                announce(circle, name + news + (led ? " " + circle.members.get(circle.leader()) + " leads now." : ""));
            }
        }
    }

    private void unseat(Circle circle, String member) {
        String name = circle.members.remove(member);
        byMember.computeIfPresent(
                member, (same, circles) -> circles.remove(circle) && circles.isEmpty() ? null : circles);
        directory.remove(circle.id(), member);
        if (circle.kind == Wire.Circle.Kind.PARTY && name != null) {
            onPartyChange.accept(name);
        }
        if (circle.members.isEmpty()) {
            byId.remove(circle.id());
            roomsByName.remove(PlayerText.nameKey(circle.name), circle);
            roomsByLook.remove(circle);
            directory.delete(circle.id());
        }
    }

    /** A guild keeps those who are off. */
    void leaveWorld(Person person) {
        of(person.id)
                .filter(circle -> !circle.isGuild())
                .toList()
                .forEach(circle -> dismiss(circle, person.id, " has logged out.", false));
    }

    /** Takes what the database says of a player's guild, which an admin or another server may have changed. */
    void learn(Person person, Optional<Guild> stored) {
        Circle guild = stored.map(found -> open(new Circle(Wire.Circle.Kind.GUILD, found.id(), found.name())))
                .orElse(null);
        of(person.id, Wire.Circle.Kind.GUILD).stream()
                .filter(other -> !other.equals(guild))
                .forEach(other -> unseat(other, person.id));
        if (guild != null) {
            List<String> before = List.copyOf(guild.members.keySet());
            stored.orElseThrow().members().forEach((account, name) -> {
                // Each moves to the end in turn, which leaves them in the stored order.
                guild.members.remove(Person.idOf(account));
                seat(guild, Person.idOf(account), name);
            });
            before.stream()
                    .filter(member -> !stored.orElseThrow().members().containsKey(Person.accountOf(member)))
                    .forEach(member -> unseat(guild, member));
        }
    }

    private void announce(Circle circle, String text) {
        directory.tell(circle.id(), circle.channel(), ChatText.words(text));
    }
}
