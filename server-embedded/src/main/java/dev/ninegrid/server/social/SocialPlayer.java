package dev.ninegrid.server.social;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.server.store.admin.Mute;
import dev.ninegrid.text.UntrustedText;
import java.net.InetAddress;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A player's social state, from entering the world to leaving it. It outlasts reconnects. */
final class SocialPlayer {
    private static final String ACCOUNT = "account:";
    private static final String GUEST = "guest:";

    /** Stable across restarts of the server, so that the player's chat member can be adopted again. */
    final String id;

    final String name;

    /** The names that they ignore, by normalised name. */
    final Map<String, String> ignores = new TreeMap<>();

    /** Oldest first. */
    final Map<SocialGroup, PendingInvitation> invitations = new LinkedHashMap<>();

    String ticketDigest = "";
    Instant mutedUntil = Instant.EPOCH;
    LocationChannels.@Nullable MapCell location;
    boolean hidden;
    boolean canHide;

    /** Null for a player who is known only from the state that the chat service kept while this server restarted. */
    @Nullable
    ChatLogin login;

    record PendingInvitation(String by, long expiresNanos) {}

    record ChatLogin(String session, InetAddress address, ByteString ticket, Consumer<Wire.ChatPass> passes) {}

    SocialPlayer(String id, String name) {
        this.id = id;
        this.name = name;
    }

    static String idOf(Identity player) {
        return player.hasAccount() ? idOf(player.account()) : guestIdOf(player);
    }

    /** The id that the player has as a guest, or had before registering. */
    static String guestIdOf(Identity player) {
        return GUEST
                + SecretTokens.digest(
                        ByteString.copyFromUtf8(player.session() + " " + UntrustedText.nameKey(player.name())));
    }

    static String idOf(long account) {
        return ACCOUNT + account;
    }

    /** 0 for a guest. */
    static long accountOf(String id) {
        return id.startsWith(ACCOUNT) ? Long.parseLong(id.substring(ACCOUNT.length())) : 0;
    }

    long account() {
        return accountOf(id);
    }

    boolean hasAccount() {
        return account() != 0;
    }

    /**
     * Returns a function that finds, among all mutes, when this player's ends. It compares confusable skeletons, which
     * is slow, so it is safe to call off the control thread. A player who has not rejoined since a restart has no known
     * address, and keeps the mute that they had.
     */
    Function<List<Mute>, Instant> muteLookup() {
        ChatLogin known = login;
        Instant before = mutedUntil;
        return mutes -> known == null ? before : Mute.endFor(mutes, name, known.address(), hasAccount());
    }

    boolean ignores(SocialPlayer other) {
        return ignores.containsKey(UntrustedText.nameKey(other.name))
                || (!other.hasAccount()
                        && ignores.values().stream().anyMatch(ignored -> ConfusableNames.match(ignored, other.name)));
    }

    void ignore(List<String> names) {
        names.forEach(ignored -> ignores.put(UntrustedText.nameKey(ignored), ignored));
    }

    Inner.Member.Builder declaration() {
        return Inner.Member.newBuilder()
                .setId(id)
                .setName(name)
                .setTicketDigest(ticketDigest)
                .setGetsLetters(hasAccount())
                .addAllIgnores(ignores.values())
                .setCheckedChannel(canHide ? ChannelNames.NEARBY : "")
                .setMutedUntilMs(mutedUntil.toEpochMilli());
    }
}
