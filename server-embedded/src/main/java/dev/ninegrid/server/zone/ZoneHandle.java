package dev.ninegrid.server.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.world.LinkableItem;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A running zone, in this process or another. It takes calls in order, none blocks, and a future fails if it is lost. */
public interface ZoneHandle {
    void admit(ZoneMessage.Join join, PlayerTransfer transfer);

    void send(ZoneMessage message);

    /** Empty unless the player is there. */
    CompletableFuture<Optional<List<LinkableItem>>> itemsOf(Identity player);

    /** For a guest. Empty unless they are there, and else whether they had room for it. */
    CompletableFuture<Optional<Boolean>> deliver(Identity player, String body);

    /** The database has messages for the player. */
    void announceMail(Identity player);

    /** The id is empty for none. */
    void setParty(Identity player, String party);

    CompletableFuture<List<Rank>> ranksBy(String attribute);

    /** The answer comes after the news of every player who has left before it. */
    CompletableFuture<Integer> countPlayers();

    /** Whether it has run no frame for some seconds. */
    boolean isStalled();

    /** Completes if the zone dies or is given up, while its process runs on. Nothing more comes from it then. */
    CompletableFuture<Void> failure();

    /** This process has reloaded its game, in which the zone's map has this name. */
    void reload(GameVersion gameVersion, String map);

    /** Ends the zone, after the calls that it has by now. A private instance is deleted. */
    void retire();
}
