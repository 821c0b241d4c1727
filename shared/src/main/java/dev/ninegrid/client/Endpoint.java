package dev.ninegrid.client;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;

/** One of the addresses that a server's name resolves to. */
record Endpoint(InetSocketAddress address, AddressScope scope) {
    interface Resolver {
        /** Blocks. Returns at least one, the preferred first. */
        List<Endpoint> resolve(ServerAddress server) throws UnknownHostException;
    }

    /** The system's {@link Resolver}. */
    static List<Endpoint> lookUp(ServerAddress server) throws UnknownHostException {
        var endpoints = new ArrayList<Endpoint>();
        for (InetAddress address : InetAddress.getAllByName(server.host())) {
            endpoints.add(new Endpoint(new InetSocketAddress(address, server.port()), AddressScope.of(address)));
        }
        return endpoints;
    }

    boolean isLoopback() {
        return address.getAddress().isLoopbackAddress();
    }
}
