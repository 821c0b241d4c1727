package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A party, a guild or a room. Its longest-standing member is its leader. */
final class SocialGroup {
    final Wire.Circle.Kind kind;

    /** For a guild, its database id. Otherwise random, so that a new room never inherits an old one's history. */
    final long number;

    /** Empty for a party. */
    final String name;

    /** The members' names by their ids, in the order of joining. Only a guild has offline members. */
    final Map<String, String> members = new LinkedHashMap<>();

    /** The normalised names that have been kicked from a room. Anyone else may join it. */
    final Set<String> barred = new HashSet<>();

    SocialGroup(Wire.Circle.Kind kind, long number, String name) {
        this.kind = kind;
        this.number = number;
        this.name = name;
    }

    /** Rebuilds a social group, without members, from its chat group. Empty if the chat group is of another kind. */
    static Optional<SocialGroup> of(Inner.Group chatGroup) {
        return Stream.of(Wire.Circle.Kind.PARTY, Wire.Circle.Kind.GUILD, Wire.Circle.Kind.ROOM)
                .filter(kind -> chatGroup.getId().startsWith(kindName(kind) + ":"))
                .findAny()
                .map(kind -> {
                    var group = new SocialGroup(
                            kind,
                            Long.parseLong(
                                    chatGroup.getId().substring(kindName(kind).length() + 1)),
                            chatGroup.getTitle());
                    group.barred.addAll(chatGroup.getNotesList());
                    return group;
                });
    }

    static String kindName(Wire.Circle.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    String id() {
        return kindName(kind) + ":" + number;
    }

    String channel() {
        return switch (kind) {
            case PARTY -> ChannelNames.PARTY;
            case GUILD -> ChannelNames.GUILD;
            default -> ChannelNames.ROOM + name;
        };
    }

    Inner.Group.Builder declaration() {
        return Inner.Group.newBuilder()
                .setId(id())
                .setChannel(channel())
                .setTitle(name)
                .addAllNotes(barred)
                .setKeepsHistory(true);
    }

    boolean isGuild() {
        return kind == Wire.Circle.Kind.GUILD;
    }

    boolean isRoom() {
        return kind == Wire.Circle.Kind.ROOM;
    }

    /** Whether the player is barred. A guest is also barred under a name that looks like a barred one. */
    boolean bars(SocialPlayer player) {
        return barred.contains(UntrustedText.nameKey(player.name))
                || (!player.hasAccount() && barred.stream().anyMatch(name -> ConfusableNames.match(name, player.name)));
    }

    boolean isCalled(String wanted) {
        return UntrustedText.nameKey(name).equals(UntrustedText.nameKey(wanted));
    }

    /** The leader's id, or an empty string once the group has no members. */
    String leader() {
        return members.keySet().stream().findFirst().orElse("");
    }

    int capacity() {
        return kind == Wire.Circle.Kind.PARTY ? 8 : 500;
    }

    Optional<String> memberCalled(String wanted) {
        String key = UntrustedText.nameKey(wanted);
        return members.entrySet().stream()
                .filter(member -> UntrustedText.nameKey(member.getValue()).equals(key))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** A phrase for messages, such as "the party". */
    /** How messages refer to the group. */
    UserMessage label() {
        return switch (kind) {
            case PARTY -> UserMessage.of("the party");
            case GUILD -> UserMessage.of("the guild %s", name);
            default -> UserMessage.of("the room %s", channel());
        };
    }
}
