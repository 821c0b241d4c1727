package dev.ninegrid.server.zone.player;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What lies beyond a zone, as the zone knows it. No method blocks. */
public interface DirectoryLink {
    /** The player's unit has gone for good. The reason is for its seat, if that is still taken. */
    void playerLeft(Identity player, ZoneMessage.ConnectionRef connection, Code code, String reason);

    /** The player's unit has gone, and has been saved as standing on the traveller's map. */
    void transfer(Identity player, PlayerTransfer transfer);

    /** The database has a message for the account of that name. Any thread may call this and the next. */
    void announceMail(String player);

    /** Tells whether anyone of that name was on, and had room for it. */
    CompletableFuture<Boolean> deliverToGuest(String player, String body);

    /** Highest first. */
    CompletableFuture<List<Rank>> ranking(String attribute);
}
