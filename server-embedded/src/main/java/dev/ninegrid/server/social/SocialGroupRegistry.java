package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ConfusableNameIndex;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.store.social.Guild;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tracks who is in which party, guild and room, mirrors that in the chat groups, and announces joins and leaves. */
final class SocialGroupRegistry {
    private final DesiredChatState chatState;
    private final Consumer<String> onPartyChange;
    private final Map<String, SocialGroup> byId = new HashMap<>();
    private final Map<String, SocialGroup> roomsByName = new HashMap<>();
    private final ConfusableNameIndex<SocialGroup> roomsBySkeleton = new ConfusableNameIndex<>();
    private final Map<String, Set<SocialGroup>> byMember = new HashMap<>();

    SocialGroupRegistry(DesiredChatState chatState, Consumer<String> onPartyChange) {
        this.onPartyChange = onPartyChange;
        this.chatState = chatState;
    }

    /** Registers a group. If one with the same id or room name is registered already, returns that one instead. */
    SocialGroup open(SocialGroup wanted) {
        SocialGroup group = wanted.isRoom()
                ? roomsByName.computeIfAbsent(UntrustedText.nameKey(wanted.name), none -> wanted)
                : wanted;
        if (group.isRoom()) {
            roomsBySkeleton.add(group.name, group);
        }
        chatState.declare(group.declaration());
        return byId.computeIfAbsent(group.id(), none -> group);
    }

    /** The room of that name, or else one whose name looks like it. */
    Optional<SocialGroup> room(String name) {
        return Optional.ofNullable(roomsByName.get(UntrustedText.nameKey(name)))
                .or(() -> roomsBySkeleton.find(name).stream().findFirst());
    }

    /** Transfers one player's memberships to another, keeping their position and so any leadership. */
    void replace(SocialPlayer before, SocialPlayer after) {
        for (SocialGroup group : of(before.id).toList()) {
            var members = new LinkedHashMap<>(group.members);
            group.members.clear();
            members.forEach((member, name) -> group.members.put(member.equals(before.id) ? after.id : member, name));
            addMember(group, after.id, after.name);
            removeMember(group, before.id);
        }
    }

    /** Adds a player who has just become a member of the chat service to the chat groups of their memberships. */
    void connect(SocialPlayer player) {
        of(player.id).forEach(group -> chatState.add(group.id(), player.id));
    }

    List<SocialGroup> of(String member, Wire.Circle.Kind kind) {
        return of(member).filter(group -> group.kind == kind).toList();
    }

    private Stream<SocialGroup> of(String member) {
        return byMember.getOrDefault(member, Set.of()).stream();
    }

    /** Joining a room is not announced: anyone may do it at will, so it would be a way round a mute or an ignore. */
    void join(SocialGroup group, SocialPlayer player) {
        if (!group.isRoom()) {
            announce(group, UserMessage.of("%s has joined.", player.name));
        }
        addMember(group, player.id, player.name);
        player.invitations.remove(group);
    }

    void addMember(SocialGroup group, String member, String name) {
        group.members.put(member, name);
        byMember.computeIfAbsent(member, none -> new LinkedHashSet<>()).add(group);
        if (chatState.has(member)) {
            chatState.add(group.id(), member);
        }
        if (group.kind == Wire.Circle.Kind.PARTY) {
            onPartyChange.accept(name);
        }
    }

    /** @param announcement the rest of a sentence that starts with the member's name */
    void leave(SocialGroup group, String member, Function<String, UserMessage> announcement, boolean kicked) {
        String name = group.members.get(member);
        boolean led = group.leader().equals(member);
        if (name != null) {
            removeMember(group, member);
            if (led || kicked || !group.isRoom()) {
                announce(
                        group,
                        UserMessage.sentences(
                                announcement.apply(name),
                                led
                                        ? UserMessage.of("%s leads now.", group.members.get(group.leader()))
                                        : UserMessage.EMPTY));
            }
        }
    }

    private void removeMember(SocialGroup group, String member) {
        String name = group.members.remove(member);
        byMember.computeIfPresent(member, (same, groups) -> groups.remove(group) && groups.isEmpty() ? null : groups);
        chatState.remove(group.id(), member);
        if (group.kind == Wire.Circle.Kind.PARTY && name != null) {
            onPartyChange.accept(name);
        }
        if (group.members.isEmpty()) {
            byId.remove(group.id());
            roomsByName.remove(UntrustedText.nameKey(group.name), group);
            roomsBySkeleton.remove(group);
            chatState.delete(group.id());
        }
    }

    /** Removes a player who has logged out from their party and rooms. A guild keeps its offline members. */
    void leaveWorld(SocialPlayer player) {
        of(player.id)
                .filter(group -> !group.isGuild())
                .toList()
                .forEach(group -> leave(group, player.id, name -> UserMessage.of("%s has logged out.", name), false));
    }

    /** Applies the stored state of a player's guild, which an admin or another server may have changed. */
    void syncGuild(SocialPlayer player, Optional<Guild> stored) {
        SocialGroup guild = stored.map(found -> open(new SocialGroup(Wire.Circle.Kind.GUILD, found.id(), found.name())))
                .orElse(null);
        of(player.id, Wire.Circle.Kind.GUILD).stream()
                .filter(other -> !other.equals(guild))
                .forEach(other -> removeMember(other, player.id));
        if (guild != null) {
            List<String> before = List.copyOf(guild.members.keySet());
            stored.orElseThrow().members().forEach((account, name) -> {
                // Moving each member to the end in turn leaves them in the stored order.
                guild.members.remove(SocialPlayer.idOf(account));
                addMember(guild, SocialPlayer.idOf(account), name);
            });
            before.stream()
                    .filter(member -> !stored.orElseThrow().members().containsKey(SocialPlayer.accountOf(member)))
                    .forEach(member -> removeMember(guild, member));
        }
    }

    private void announce(SocialGroup group, UserMessage text) {
        chatState.postNotice(group.id(), group.channel(), UserMessageCodec.chatPart(text));
    }
}
