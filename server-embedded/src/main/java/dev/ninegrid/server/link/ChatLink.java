package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** How a gate tells its server's side of the chat who is in the world, and where. No method blocks. */
public interface ChatLink {
    /** Also for a new connection of a player who is there already. The passes are for that connection. */
    void entered(Identity player, Consumer<Wire.ChatPass> passes);

    /** The cell is the middle of the player's view. */
    void moved(Identity player, String map, Cell cell);

    /** The player's unit has gone. */
    void left(Identity player);

    /** A name's mute has changed in the database. It completes when that holds in the chat, with whether they are on. */
    CompletableFuture<Boolean> muteChanged(String name);
}
