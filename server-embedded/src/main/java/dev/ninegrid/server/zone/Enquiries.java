package dev.ninegrid.server.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.game.GameData;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.world.Item;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the rest of the world asks of a zone's players, between frames. */
final class Enquiries {
    private final Scene scene;
    private final Residents residents;

    Enquiries(Scene scene, Residents residents) {
        this.scene = scene;
        this.residents = residents;
    }

    /** Empty unless the player is here. */
    Optional<List<Item>> itemsOf(Identity player) {
        Map<String, GameData.ItemKind> kinds = scene.edition().data().items();
        return residents
                .of(player)
                .map(resident -> resident.avatar().items.keySet().stream()
                        .map(kinds::get)
                        .filter(Objects::nonNull)
                        .map(kind -> new Item(kind.name(), kind.description()))
                        .toList());
    }

    int countPlayers() {
        return residents.all().size();
    }

    /** Empty unless the player is here, and else whether they had room for it. */
    Optional<Boolean> deliver(Identity player, String body) {
        return residents.of(player).map(resident -> residents.mail.offer(resident.avatar(), body));
    }

    void announceMail(Identity player) {
        residents.of(player).ifPresent(residents.mail::fetch);
    }

    void setParty(Identity player, String party) {
        residents.of(player).ifPresent(resident -> resident.avatar().party = party);
    }

    /** For the players here who have the attribute set. */
    List<Rank> ranksBy(String attribute) {
        return residents.all().stream()
                .map(Resident::avatar)
                .flatMap(player -> player.values.getOrDefault(attribute, player.firstValues.get(attribute))
                                instanceof Integer value
                        ? Stream.of(new Rank(player.name(), value))
                        : Stream.empty())
                .toList();
    }
}
