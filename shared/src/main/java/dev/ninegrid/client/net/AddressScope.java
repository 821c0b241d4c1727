package dev.ninegrid.client.net;

import java.net.InetAddress;
import java.net.UnknownHostException;

/**
 * How far an address is valid, narrowest first. A server may redirect a client only to addresses whose scope is at
 * least as wide as its own. Otherwise a remote server could make the client talk to services on the player's computer.
 */
enum AddressScope {
    /** Loopback addresses, and the wildcard address, which also reaches this host. */
    HOST,
    LINK,
    /** Private and public addresses alike: a LAN's or a cluster's nodes may have either. */
    NETWORK;

    static AddressScope of(InetAddress resolved) throws UnknownHostException {
        // A resolver may give ::ffff:127.0.0.1 as an IPv6 address, and this makes it the IPv4 address that it reaches.
        InetAddress address = InetAddress.getByAddress(resolved.getAddress());
        if (address.isLoopbackAddress() || address.isAnyLocalAddress()) {
            return HOST;
        }
        return address.isLinkLocalAddress() ? LINK : NETWORK;
    }

    boolean mayRedirectTo(AddressScope target) {
        return target.compareTo(this) >= 0;
    }
}
