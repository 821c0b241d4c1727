package dev.ninegrid.server.link;

import dev.ninegrid.protocol.PlayerText;
import java.net.InetAddress;
import java.util.function.Predicate;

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

    public static Predicate<Identity> called(String wanted) {
        String key = PlayerText.nameKey(wanted);
        return who -> PlayerText.nameKey(who.name()).equals(key);
    }

    /** Those who have the same one share one unit. */
    public String key() {
        return hasAccount() ? Long.toString(account) : session + " " + PlayerText.nameKey(name);
    }
}
