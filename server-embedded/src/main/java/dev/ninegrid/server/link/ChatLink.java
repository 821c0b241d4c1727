package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import java.util.function.Consumer;

/** How the directory tells the chat who is online, and where. No method blocks. */
public interface ChatLink {
    /** For a world without chat. */
    ChatLink NONE = new ChatLink() {
        @Override
        public void entered(Identity player, Consumer<Wire.ChatPass> passes, ByteString knownTicket) {}

        @Override
        public void moved(Identity player, String map, Cell cell) {}

        @Override
        public void setHidden(Identity player, boolean hidden) {}

        @Override
        public void setCanHide(Identity player, boolean canHide) {}

        @Override
        public boolean ignores(String player, String other) {
            return false;
        }

        @Override
        public void left(Identity player) {}
    };

    /**
     * Also called when a player who is already online gets a new connection.
     *
     * @param passes sends a chat pass to that connection
     * @param knownTicket the chat ticket from a previous coordinator, which keeps the chat connection valid; else empty
     */
    void entered(Identity player, Consumer<Wire.ChatPass> passes, ByteString knownTicket);

    /** The cell is the centre of the player's view. */
    void moved(Identity player, String map, Cell cell);

    /** While a player is hidden, only their party hears their nearby chat. */
    void setHidden(Identity player, boolean hidden);

    /** The nearby lines of a player who can hide wait until their zone has confirmed whether they are hidden. */
    void setCanHide(Identity player, boolean canHide);

    /** Whether a player has the other on their ignore list. Both are online. */
    boolean ignores(String player, String other);

    /** The player has logged out, or has been removed. */
    void left(Identity player);
}
