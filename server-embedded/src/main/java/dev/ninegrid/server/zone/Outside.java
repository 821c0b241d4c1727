package dev.ninegrid.server.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What lies beyond a zone, as the zone knows it. No method blocks. */
public interface Outside {
    /** The player's unit has gone for good. The reason is for its seat, if that is still taken. */
    void gone(Identity player, ZoneMessage.Seat seat, Code code, String reason);

    /** The player's unit has gone, and has been saved as standing on the traveller's map. */
    void travel(Identity player, Traveller traveller);

    /** The database has a message for the account of that name. Any thread may call this and the next. */
    void announceMail(String player);

    /** Tells whether anyone of that name was on, and had room for it. */
    CompletableFuture<Boolean> deliverToGuest(String player, String body);

    /** Highest first. */
    CompletableFuture<List<Rank>> ranking(String attribute);
}
