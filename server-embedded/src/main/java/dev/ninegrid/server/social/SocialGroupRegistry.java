package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChatText;
import dev.ninegrid.protocol.text.ConfusableNameIndex;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.store.social.Guild;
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
final class SocialGroupRegistry {
    private final DesiredChatState chatState;
    private final Consumer<String> onPartyChange;
    private final Map<String, SocialGroup> byId = new HashMap<>();
    private final Map<String, SocialGroup> roomsByName = new HashMap<>();
    private final ConfusableNameIndex<SocialGroup> roomsByLook = new ConfusableNameIndex<>();
    private final Map<String, Set<SocialGroup>> byMember = new HashMap<>();

    SocialGroupRegistry(DesiredChatState chatState, Consumer<String> onPartyChange) {
        this.onPartyChange = onPartyChange;
        this.chatState = chatState;
    }

    /** Returns the one that is open under its id or its room name already, if any is. */
    SocialGroup open(SocialGroup wanted) {
        SocialGroup circle =
                wanted.isRoom() ? roomsByName.computeIfAbsent(PlayerText.nameKey(wanted.name), none -> wanted) : wanted;
        if (circle.isRoom()) {
            roomsByLook.add(circle.name, circle);
        }
        chatState.declare(circle.declaration());
        return byId.computeIfAbsent(circle.id(), none -> circle);
    }

    /** The room of that name, or else one whose name looks like it. */
    Optional<SocialGroup> room(String name) {
        return Optional.ofNullable(roomsByName.get(PlayerText.nameKey(name)))
                .or(() -> roomsByLook.find(name).stream().findFirst());
    }

    /** Gives one person's places to another, who leads wherever the first did. */
    void replace(SocialPlayer before, SocialPlayer after) {
        for (SocialGroup circle : of(before.id).toList()) {
            var members = new LinkedHashMap<>(circle.members);
            circle.members.clear();
            members.forEach((member, name) -> circle.members.put(member.equals(before.id) ? after.id : member, name));
            addMember(circle, after.id, after.name);
            removeMember(circle, before.id);
        }
    }

    /** Adds a person who has just become a member of the chat service to the groups of their circles. */
    void connect(SocialPlayer person) {
        of(person.id).forEach(circle -> chatState.add(circle.id(), person.id));
    }

    List<SocialGroup> of(String member, Wire.Circle.Kind kind) {
        return of(member).filter(circle -> circle.kind == kind).toList();
    }

    private Stream<SocialGroup> of(String member) {
        return byMember.getOrDefault(member, Set.of()).stream();
    }

    /** Anyone can come and go in a room at will, so to announce that would be a way round a mute or an ignore. */
    void join(SocialGroup circle, SocialPlayer person) {
        if (!circle.isRoom()) {
            announce(circle, person.name + " has joined.");
        }
        addMember(circle, person.id, person.name);
        person.invitations.remove(circle);
    }

    void addMember(SocialGroup circle, String member, String name) {
        circle.members.put(member, name);
        byMember.computeIfAbsent(member, none -> new LinkedHashSet<>()).add(circle);
        if (chatState.has(member)) {
            chatState.add(circle.id(), member);
        }
        if (circle.kind == Wire.Circle.Kind.PARTY) {
            onPartyChange.accept(name);
        }
    }

    /** The news goes on from the member's name. */
    void leave(SocialGroup circle, String member, String news, boolean kicked) {
        String name = circle.members.get(member);
        boolean led = circle.leader().equals(member);
        if (name != null) {
            removeMember(circle, member);
            if (led || kicked || !circle.isRoom()) {
                announce(circle, name + news + (led ? " " + circle.members.get(circle.leader()) + " leads now." : ""));
            }
        }
    }

    private void removeMember(SocialGroup circle, String member) {
        String name = circle.members.remove(member);
        byMember.computeIfPresent(
                member, (same, circles) -> circles.remove(circle) && circles.isEmpty() ? null : circles);
        chatState.remove(circle.id(), member);
        if (circle.kind == Wire.Circle.Kind.PARTY && name != null) {
            onPartyChange.accept(name);
        }
        if (circle.members.isEmpty()) {
            byId.remove(circle.id());
            roomsByName.remove(PlayerText.nameKey(circle.name), circle);
            roomsByLook.remove(circle);
            chatState.delete(circle.id());
        }
    }

    /** A guild keeps those who are off. */
    void leaveWorld(SocialPlayer person) {
        of(person.id)
                .filter(circle -> !circle.isGuild())
                .toList()
                .forEach(circle -> leave(circle, person.id, " has logged out.", false));
    }

    /** Takes what the database says of a player's guild, which an admin or another server may have changed. */
    void syncGuild(SocialPlayer person, Optional<Guild> stored) {
        SocialGroup guild = stored.map(found -> open(new SocialGroup(Wire.Circle.Kind.GUILD, found.id(), found.name())))
                .orElse(null);
        of(person.id, Wire.Circle.Kind.GUILD).stream()
                .filter(other -> !other.equals(guild))
                .forEach(other -> removeMember(other, person.id));
        if (guild != null) {
            List<String> before = List.copyOf(guild.members.keySet());
            stored.orElseThrow().members().forEach((account, name) -> {
                // Each moves to the end in turn, which leaves them in the stored order.
                guild.members.remove(SocialPlayer.idOf(account));
                addMember(guild, SocialPlayer.idOf(account), name);
            });
            before.stream()
                    .filter(member -> !stored.orElseThrow().members().containsKey(SocialPlayer.accountOf(member)))
                    .forEach(member -> removeMember(guild, member));
        }
    }

    private void announce(SocialGroup circle, String text) {
        chatState.postNotice(circle.id(), circle.channel(), ChatText.words(text));
    }
}
