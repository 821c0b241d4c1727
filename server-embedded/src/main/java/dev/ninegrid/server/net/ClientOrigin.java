package dev.ninegrid.server.net;

import com.google.protobuf.ByteString;
import java.net.InetAddress;

/** Where connections come from, for counting them: one IPv4 address, or the IPv6 network that one subscriber gets. */
public record ClientOrigin(ByteString prefix, boolean isThisMachine) {
    private static final int MAX_PREFIX_BYTES = 8;

    public static ClientOrigin of(InetAddress address) {
        byte[] bytes = address.getAddress();
        return new ClientOrigin(
                ByteString.copyFrom(bytes, 0, Math.min(bytes.length, MAX_PREFIX_BYTES)), address.isLoopbackAddress());
    }
}
