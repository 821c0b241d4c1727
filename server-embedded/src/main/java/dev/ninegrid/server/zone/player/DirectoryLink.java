package dev.ninegrid.server.zone.player;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** How a zone reaches the player directory, and through it the rest of the world. No method blocks. */
public interface DirectoryLink {
    /** The player's unit has left the world. The reason is for the connection, if that is still open. */
    void playerLeft(Identity player, ConnectionRef connection, Code code, UserMessage reason);

    /** The player's unit has left this zone, and has been saved as standing at the transfer's destination. */
    void transfer(Identity player, PlayerTransfer transfer);

    /** Call before a player's first frame in the zone, and before each frame in which their unit hides or shows. */
    void setHidden(Identity player, boolean hidden);

    /** Tells a player that another asks to trade, unless they ignore the one who asks. */
    void announceTradeRequest(String from, String to);

    /** The database has mail for the account of that name. Any thread may call this. */
    void announceMail(String player);

    /** Completes with whether a guest of that name was online and had room for the mail. Any thread may call this. */
    CompletableFuture<Boolean> deliverToGuest(String player, String body);

    /** Ranks the players of the whole world by an attribute, highest first. */
    CompletableFuture<List<Rank>> ranking(String attribute);
}
