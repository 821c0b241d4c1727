package dev.ninegrid.server.store.admin;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.text.UntrustedText;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A ban on chatting for one name.
 *
 * @param link null unless the name's last address is known
 */
public record Mute(String name, Instant until, @Nullable LinkedAddressRestriction link) {
    /**
     * When a player may speak again, which is in the past if they are not muted. An account is affected only by a mute
     * on its own name.
     */
    public static Instant endFor(List<Mute> mutes, String name, InetAddress address, boolean hasAccount) {
        return mutes.stream()
                .map(mute -> mute.isOf(name)
                        ? mute.until
                        : hasAccount ? Instant.EPOCH : mute.endForGuestOrNewAccount(name, address))
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    }

    boolean isOf(String other) {
        return UntrustedText.nameKey(name).equals(UntrustedText.nameKey(other));
    }

    /** Whether the name differs from the muted one only in looks, spaces or punctuation. */
    public boolean isOfVariant(String other) {
        return !Collections.disjoint(ConfusableNames.looseSkeletons(name), ConfusableNames.looseSkeletons(other));
    }

    /** When this mute ends for a guest or a new account that has another name. */
    Instant endForGuestOrNewAccount(String other, InetAddress address) {
        if (isOfVariant(other)) {
            return until;
        }
        return link != null && link.address().covers(other, address)
                ? Collections.min(List.of(until, link.until()))
                : Instant.EPOCH;
    }
}
