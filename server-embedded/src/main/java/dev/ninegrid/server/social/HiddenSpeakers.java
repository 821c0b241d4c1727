package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Gives each hidden player a nearby channel of their own. It is heard by those who see the player: themselves, and the
 * members of their party who are near.
 */
final class HiddenSpeakers {
    private final DesiredChatState chatState;
    private final SocialPlayerIndex players;
    private final SocialGroupRegistry groups;
    private final Map<SocialPlayer, List<SocialPlayer>> listenersBySpeaker = new HashMap<>();

    HiddenSpeakers(DesiredChatState chatState, SocialPlayerIndex players, SocialGroupRegistry groups) {
        this.chatState = chatState;
        this.players = players;
        this.groups = groups;
    }

    /** Call when a player has moved, hidden, shown, or become a member of the chat service. */
    void playerChanged(SocialPlayer player) {
        if (player.hidden || !listenersBySpeaker.isEmpty()) {
            withParty(player).forEach(this::update);
        }
    }

    /** Call when a player has joined or left a party. */
    void partyChanged(SocialPlayer player) {
        playerChanged(player);
        listenersBySpeaker.entrySet().stream()
                .filter(heard -> heard.getValue().contains(player))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::update);
    }

    /** Call when a player has left the world. */
    void remove(SocialPlayer player) {
        if (listenersBySpeaker.remove(player) != null) {
            chatState.delete(voiceOf(player));
            chatState.delete(audienceOf(player));
        }
    }

    private void update(SocialPlayer speaker) {
        LocationChannels.MapCell location = speaker.location;
        if (!speaker.hidden || location == null || !chatState.has(speaker.id)) {
            remove(speaker);
            return;
        }
        String audience = audienceOf(speaker);
        chatState.declare(Inner.Group.newBuilder().setId(audience));
        chatState.declare(Inner.Group.newBuilder()
                .setId(voiceOf(speaker))
                .setChannel(ChannelNames.NEARBY)
                .setAudience(audience));
        chatState.add(voiceOf(speaker), speaker.id);
        List<SocialPlayer> listeners = withParty(speaker)
                .filter(other -> other.location != null && other.location.sees(location) && chatState.has(other.id))
                .toList();
        listenersBySpeaker.getOrDefault(speaker, List.of()).stream()
                .filter(former -> !listeners.contains(former))
                .forEach(former -> chatState.remove(audience, former.id));
        listeners.forEach(listener -> chatState.add(audience, listener.id));
        listenersBySpeaker.put(speaker, listeners);
    }

    private Stream<SocialPlayer> withParty(SocialPlayer player) {
        return Stream.concat(
                        Stream.of(player),
                        groups.of(player.id, Wire.Circle.Kind.PARTY).stream()
                                .flatMap(party -> party.members.keySet().stream())
                                .flatMap(member -> players.withId(member).stream()))
                .distinct();
    }

    private static String voiceOf(SocialPlayer speaker) {
        return "voice:" + speaker.id;
    }

    private static String audienceOf(SocialPlayer speaker) {
        return "audience:" + speaker.id;
    }
}
