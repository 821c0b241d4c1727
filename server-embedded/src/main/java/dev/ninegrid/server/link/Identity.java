package dev.ninegrid.server.link;

import dev.ninegrid.protocol.PlayerText;
import java.net.InetAddress;
import java.util.Optional;

/**
 * Who the realm has found a player to be.
 *
 * @param account 0 for a guest, for whom nothing is saved
 * @param session a digest, which tells a guest who comes back from another of the same name
 * @param address from which they logged in, for bans
 * @param owner whether it is the player whose program started the server
 */
public record Identity(String name, long account, String session, InetAddress address, boolean owner) {
    public boolean hasAccount() {
        return account != 0;
    }

    /** Why this one cannot have the name that another has in the world, if so. An account or an owner always can. */
    public Optional<String> nameProblemWith(Identity holder, boolean holderIsAway) {
        return key().equals(holder.key()) || hasAccount() || owner || (holderIsAway && !holder.hasAccount())
                ? Optional.empty()
                : Optional.of("Someone here is called '" + holder.name + "' already. Choose another name.");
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

    /** Those who have the same one share one unit. */
    public String key() {
        return hasAccount() ? Long.toString(account) : session + " " + PlayerText.nameKey(name);
    }
}
