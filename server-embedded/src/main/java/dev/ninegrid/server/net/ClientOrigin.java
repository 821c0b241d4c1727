package dev.ninegrid.server.net;

import com.google.protobuf.ByteString;
import java.net.InetAddress;

/** The unit for per-address limits: one IPv4 address, or one IPv6 /64, which is what a single subscriber gets. */
public record ClientOrigin(ByteString prefix, boolean isThisMachine) {
    private static final int MAX_PREFIX_BYTES = 8;

    public static ClientOrigin of(InetAddress address) {
        byte[] bytes = address.getAddress();
        return new ClientOrigin(
                ByteString.copyFrom(bytes, 0, Math.min(bytes.length, MAX_PREFIX_BYTES)), address.isLoopbackAddress());
    }
}
