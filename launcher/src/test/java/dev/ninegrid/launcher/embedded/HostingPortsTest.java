package dev.ninegrid.launcher.embedded;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class HostingPortsTest {
    private final InetAddress loopback = InetAddress.getLoopbackAddress();

    @Test
    void hostingPassesOverAPortThatIsBusyForEitherProtocolUnlessItWasTyped() throws IOException {
        try (var tcp = new ServerSocket(0, 1, loopback);
                var udp = new DatagramSocket(0, loopback)) {
            assertNotEquals(tcp.getLocalPort(), HostingPorts.freeFrom(loopback, tcp.getLocalPort()));
            assertNotEquals(udp.getLocalPort(), HostingPorts.freeFrom(loopback, udp.getLocalPort()));
            assertThrows(IOException.class, () -> HostingPorts.forHosting(loopback, tcp.getLocalPort()));
        }
    }
}
