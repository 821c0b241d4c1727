package dev.ninegrid.client.net;

import dev.ninegrid.client.ServerAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;

/** One of the addresses that a server's name resolves to. */
public record ResolvedAddress(InetSocketAddress address, AddressScope scope) {
    public interface Resolver {
        /** Blocks. Returns at least one address, the preferred one first. */
        List<ResolvedAddress> resolve(ServerAddress server) throws UnknownHostException;
    }

    /** The system's {@link Resolver}. */
    public static List<ResolvedAddress> lookUp(ServerAddress server) throws UnknownHostException {
        var endpoints = new ArrayList<ResolvedAddress>();
        for (InetAddress address : InetAddress.getAllByName(server.host())) {
            endpoints.add(new ResolvedAddress(new InetSocketAddress(address, server.port()), AddressScope.of(address)));
        }
        return endpoints;
    }

    boolean isLoopback() {
        return address.getAddress().isLoopbackAddress();
    }
}
