package dev.ninegrid.server.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.world.LinkableItem;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A running zone, in this process or on another node. Calls take effect in order and never block. A future fails if the
 * zone is lost.
 */
public interface ZoneHandle {
    void admit(ZoneMessage.Join join, PlayerTransfer transfer);

    void send(ZoneMessage message);

    /** The player's items; empty unless the player is in the zone. */
    CompletableFuture<Optional<List<LinkableItem>>> itemsOf(Identity player);

    /**
     * Tells whether the player is hidden, after reporting any change of that to the directory. Empty unless the player is
     * in the zone.
     */
    CompletableFuture<Optional<Boolean>> reportHidden(Identity player);

    /**
     * Delivers mail to a guest. The result is empty unless they are in the zone, and otherwise tells whether their
     * inbox had room.
     */
    CompletableFuture<Optional<Boolean>> deliver(Identity player, String body);

    /** Tells the zone that the database has mail for the player. */
    void announceMail(Identity player);

    /** The party's id is empty for none. */
    void setParty(Identity player, String party);

    /** Tells where the members of the player's party are. {@link #setParty} clears it. */
    void setPartyRoster(Identity player, Wire.Party roster);

    CompletableFuture<List<Rank>> ranksBy(String attribute);

    /** The answer arrives after the zone has reported every player who left before the call. */
    CompletableFuture<Integer> countPlayers();

    /** Whether the zone has run no frame for several seconds. */
    boolean isStalled();

    /**
     * Completes if the zone fails or is abandoned while its process keeps running. The zone sends nothing after that.
     */
    CompletableFuture<Void> failure();

    /** Switches the zone to the game that this process has reloaded, in which the zone's map has the given name. */
    void reload(GameVersion gameVersion, String map);

    /** Stops the zone after the calls that are already queued. A private instance is deleted. */
    void retire();
}
