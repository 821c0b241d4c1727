package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A party, a guild or a room. Whoever has been in it longest leads it. */
final class SocialGroup {
    final Wire.Circle.Kind kind;

    /** A guild's is the database's. Others' are random, so that a new room never has an old one's history. */
    final long number;

    /** Empty for a party. */
    final String name;

    /** Their names by their ids, in the order of joining. Only a guild's may be off. */
    final Map<String, String> members = new LinkedHashMap<>();

    /** The keys of the names that have been kicked from a room, which is open to all others. */
    final Set<String> barred = new HashSet<>();

    SocialGroup(Wire.Circle.Kind kind, long number, String name) {
        this.kind = kind;
        this.number = number;
        this.name = name;
    }

    /** The circle whose group this is, if it is one's. It has no members yet. */
    static Optional<SocialGroup> of(Inner.Group group) {
        return Stream.of(Wire.Circle.Kind.PARTY, Wire.Circle.Kind.GUILD, Wire.Circle.Kind.ROOM)
                .filter(kind -> group.getId().startsWith(word(kind) + ":"))
                .findAny()
                .map(kind -> {
                    var circle = new SocialGroup(
                            kind,
                            Long.parseLong(group.getId().substring(word(kind).length() + 1)),
                            group.getTitle());
                    circle.barred.addAll(group.getNotesList());
                    return circle;
                });
    }

    static String word(Wire.Circle.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    String id() {
        return word(kind) + ":" + number;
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

    /** A guest cannot come back under a name that looks like the barred one. */
    boolean bars(SocialPlayer person) {
        return barred.contains(PlayerText.nameKey(person.name))
                || (!person.hasAccount() && barred.stream().anyMatch(name -> ConfusableNames.match(name, person.name)));
    }

    boolean isCalled(String wanted) {
        return PlayerText.nameKey(name).equals(PlayerText.nameKey(wanted));
    }

    /** Empty once it has ended. */
    String leader() {
        return members.keySet().stream().findFirst().orElse("");
    }

    int capacity() {
        return kind == Wire.Circle.Kind.PARTY ? 8 : 500;
    }

    Optional<String> memberCalled(String wanted) {
        String key = PlayerText.nameKey(wanted);
        return members.entrySet().stream()
                .filter(member -> PlayerText.nameKey(member.getValue()).equals(key))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** For sentences. */
    @Override
    public String toString() {
        return switch (kind) {
            case PARTY -> "the party";
            case GUILD -> "the guild " + name;
            default -> "the room " + channel();
        };
    }
}
