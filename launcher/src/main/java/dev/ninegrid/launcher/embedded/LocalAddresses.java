package dev.ninegrid.launcher.embedded;

import dev.ninegrid.client.ServerAddress;
import io.netty.util.NetUtil;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Comparator;
import java.util.List;

/** The addresses at which others may reach this computer. It cannot discover a router's public address. */
final class LocalAddresses {
    private LocalAddresses() {}

    /** Sorted with IPv4 first, and among those the 192.168 addresses of home networks first. */
    static List<ServerAddress> at(int port) {
        try {
            return NetworkInterface.networkInterfaces()
                    .filter(LocalAddresses::isUp)
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> !address.isLoopbackAddress() && !address.isLinkLocalAddress())
                    .map(NetUtil::toAddressString)
                    .sorted(Comparator.comparing((String host) -> host.contains(":"))
                            .thenComparing(host -> !host.startsWith("192.168.")))
                    .map(host -> new ServerAddress(host, port))
                    .toList();
        } catch (SocketException noNetwork) {
            return List.of();
        }
    }

    private static boolean isUp(NetworkInterface network) {
        try {
            return network.isUp();
        } catch (SocketException gone) {
            return false;
        }
    }
}
