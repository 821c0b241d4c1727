package dev.ninegrid.server.directory;

import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.wire.Wire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells the zone of each player in a party where all its members are, since a zone knows only its own players. */
final class PartyRosters {
    private final OnlinePlayers players;
    private final PartyLookup parties;

    /** Those who may be in a party. The rest cost nothing. */
    private final Set<String> names = new HashSet<>();

    private Map<String, SentRoster> sent = new HashMap<>();

    /** A zone forgets a player's roster when they leave, even if they come straight back. */
    private record SentRoster(ZoneInstance to, int departures, Wire.Party roster) {}

    PartyRosters(OnlinePlayers players, PartyLookup parties) {
        this.players = players;
        this.parties = parties;
    }

    /** Call when a player has come online, or has joined or left a party. */
    void watch(String name) {
        names.add(name);
        sent.remove(name);
    }

    /** Call once a second. It sends only the rosters that have changed. */
    void update(GameData data) {
        var byParty = new HashMap<String, Wire.Party>();
        var current = new HashMap<String, SentRoster>();
        for (String name : Set.copyOf(names)) {
            OnlinePlayer player = players.named(name).orElse(null);
            PartyLookup.PartyInfo party =
                    player == null ? null : parties.of(player.identity()).orElse(null);
            if (player == null || party == null) {
                names.remove(name);
            } else if (player.instance != null) {
                Wire.Party roster = byParty.computeIfAbsent(party.id(), id -> rosterOf(party, data));
                var next = new SentRoster(player.instance, player.departures, roster);
                current.put(name, next);
                if (!next.equals(sent.get(name))) {
                    next.to().zone.setPartyRoster(player.identity(), roster);
                }
            }
        }
        sent = current;
    }

    private Wire.Party rosterOf(PartyLookup.PartyInfo party, GameData data) {
        var roster = Wire.Party.newBuilder();
        for (String name : party.members()) {
            Optional<OnlinePlayer> player = players.named(name);
            roster.addMembersBuilder()
                    .setName(name)
                    .setAway(player.filter(OnlinePlayer::isConnected).isEmpty())
                    .setMap(player.map(online -> online.instance)
                            .map(instance -> data.titleOf(instance.map))
                            .orElse(""));
        }
        return roster.build();
    }
}
