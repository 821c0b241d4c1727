package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.text.PlayerText;
import java.net.InetAddress;
import java.util.Optional;

/**
 * An authenticated player.
 *
 * @param account 0 for a guest, for whom nothing is saved
 * @param session a digest, which distinguishes a returning guest from another of the same name
 * @param address the address of the login, for bans
 * @param owner whether this player's program started the server
 */
public record Identity(String name, long account, String session, InetAddress address, boolean owner) {
    public boolean hasAccount() {
        return account != 0;
    }

    /** Why this one cannot have the name that another has in the world, if so. An account or an owner always can. */
    public Optional<String> nameProblemWith(Identity holder, boolean holderIsAway) {
        if (hasAccount() || owner || (!holder.hasAccount() && key().equals(holder.key()))) {
            return Optional.empty();
        }
        return Optional.of(
                holderIsAway && !holder.hasAccount()
                        ? "The name '" + holder.name
                                + "' is kept for a guest who may still reconnect. If that was you, try again in a minute, or choose another name."
                        : "Someone here is called '" + holder.name + "' already. Choose another name.");
    }

    /** For the connection that had this one's unit. */
    public String takeoverNews() {
        return "'" + name + "' has logged in somewhere else, and plays there now."
                + (owner ? "" : " If that was not you, change your password.");
    }

    /** For the guest who had this one's name. */
    public String displacementNews() {
        return "The name '" + name + "' belongs to an account now. Choose another name.";
    }

    /**
     * The id that this guest's account gets if they register. It follows from their session, so that their {@link #key}
     * stays the same, and they keep their unit.
     */
    public long futureAccount() {
        ByteString digest = ContentHash.of(ByteString.copyFromUtf8(session + " " + PlayerText.nameKey(name)));
        return Math.max(1, digest.asReadOnlyByteBuffer().getLong() & Long.MAX_VALUE);
    }

    /** Identifies the player across connections. Logins with the same key share one unit. */
    public String key() {
        return (hasAccount() ? account : futureAccount()) + " " + PlayerText.nameKey(name);
    }
}
