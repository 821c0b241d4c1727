package dev.ninegrid.launcher.embedded;

import dev.ninegrid.client.ServerAddress;
import io.netty.util.NetUtil;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Comparator;
import java.util.List;

/** The addresses at which others may reach this computer. A router's public one cannot be known from here. */
final class LocalAddresses {
    private LocalAddresses() {}

    /** IPv4 first, and of those, the ones that home routers hand out. */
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
