package dev.ninegrid.server.zone.player;

import dev.ninegrid.api.Rank;
import dev.ninegrid.game.GameData;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.LinkableItem;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the rest of the world asks of a zone's players, between frames. */
public final class PlayerQueries {
    private final ZoneContext context;
    private final PlayerRegistry players;

    public PlayerQueries(ZoneContext context, PlayerRegistry players) {
        this.context = context;
        this.players = players;
    }

    /** Empty unless the player is here. */
    public Optional<List<LinkableItem>> itemsOf(Identity player) {
        Map<String, GameData.ItemKind> kinds = context.gameVersion().data().items();
        return players.of(player)
                .map(resident -> resident.playerEntity().items.keySet().stream()
                        .map(kinds::get)
                        .filter(Objects::nonNull)
                        .map(kind -> new LinkableItem(kind.name(), kind.description()))
                        .toList());
    }

    public int countPlayers() {
        return players.all().size();
    }

    /** Empty unless the player is here, and else whether they had room for it. */
    public Optional<Boolean> deliver(Identity player, String body) {
        return players.of(player).map(resident -> players.mail.offer(resident.playerEntity(), body));
    }

    public void announceMail(Identity player) {
        players.of(player).ifPresent(players.mail::fetch);
    }

    public void setParty(Identity player, String party) {
        players.of(player).ifPresent(resident -> resident.playerEntity().party = party);
    }

    /** For the players here who have the attribute set. */
    public List<Rank> ranksBy(String attribute) {
        return players.all().stream()
                .map(ZonePlayer::playerEntity)
                .flatMap(player -> player.values.getOrDefault(attribute, player.firstValues.get(attribute))
                                instanceof Integer value
                        ? Stream.of(new Rank(player.name(), value))
                        : Stream.empty())
                .toList();
    }
}
