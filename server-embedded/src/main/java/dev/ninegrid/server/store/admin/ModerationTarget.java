package dev.ninegrid.server.store.admin;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.text.UntrustedText;
import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The subject of a ban or a kick: a name in any of its spellings, an IPv4 address, or an IPv6 /64. */
public final class ModerationTarget {
    private static final String NAME = "name:";
    private static final String ADDRESS = "address:";
    private static final int IPV6_PREFIX_BYTES = 8;

    private final String key;
    private final String label;

    ModerationTarget(String key, String label) {
        this.key = key;
        this.label = label;
    }

    public static ModerationTarget name(String name) {
        return new ModerationTarget(NAME + UntrustedText.nameKey(name), UntrustedText.clean(name));
    }

    public static ModerationTarget address(InetAddress address) {
        byte[] bytes = address.getAddress();
        String suffix = "";
        if (address instanceof Inet6Address) {
            // One household has a whole /64, and its machines change their addresses within it.
            Arrays.fill(bytes, IPV6_PREFIX_BYTES, bytes.length, (byte) 0);
            suffix = "/64";
        }
        String text = NetUtil.bytesToIpAddress(bytes) + suffix;
        return new ModerationTarget(ADDRESS + text, text);
    }

    public boolean covers(String name, InetAddress address) {
        return equals(isAddress() ? address(address) : name(name));
    }

    public boolean looksLike(String name) {
        return !isAddress() && ConfusableNames.match(label, name);
    }

    public boolean isAddress() {
        return key.startsWith(ADDRESS);
    }

    /** The inverse of {@link #encode}. */
    public static ModerationTarget decode(String text) {
        return text.startsWith(NAME)
                ? name(text.substring(NAME.length()))
                : new ModerationTarget(text, text.substring(ADDRESS.length()));
    }

    /** Unlike the key, it keeps a name's spelling. */
    public String encode() {
        return isAddress() ? key : NAME + label;
    }

    public String key() {
        return key;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ModerationTarget target && key.equals(target.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    /** The name as it was typed, or the address. */
    @Override
    public String toString() {
        return label;
    }
}
