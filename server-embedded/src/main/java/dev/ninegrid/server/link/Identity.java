package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.text.UntrustedText;
import java.net.InetAddress;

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

    /**
     * The id that this guest's account gets if they register. It follows from their session, so that their {@link #key}
     * stays the same, and they keep their unit.
     */
    public long futureAccount() {
        ByteString digest = ContentHash.of(ByteString.copyFromUtf8(session + " " + UntrustedText.nameKey(name)));
        return Math.max(1, digest.asReadOnlyByteBuffer().getLong() & Long.MAX_VALUE);
    }

    /** Identifies the player across connections. Logins with the same key share one unit. */
    public String key() {
        return (hasAccount() ? account : futureAccount()) + " " + UntrustedText.nameKey(name);
    }
}
