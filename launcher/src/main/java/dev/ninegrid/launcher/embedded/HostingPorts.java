package dev.ninegrid.launcher.embedded;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.IntStream;

/** Finds a port for a game that is hosted from the window. */
final class HostingPorts {
    private static final int NEIGHBOURS = 10;

    private HostingPorts() {}

    /**
     * A port that the player typed must be free. If the default port is taken, the next free one is used, or else any.
     */
    static int forHosting(InetAddress address, int wanted) throws IOException {
        if (wanted == Protocol.DEFAULT_PORT) {
            return freeFrom(address, wanted);
        }
        if (!isFree(address, wanted)) {
            throw new UserIOException(
                    UserMessage.of("Port %d is in use, or is closed to you. Go back and choose another.", wanted));
        }
        return wanted;
    }

    /** Returns 0, which lets the system choose, if no port nearby is free. */
    static int freeFrom(InetAddress address, int first) {
        return IntStream.rangeClosed(first, Math.min(first + NEIGHBOURS, 65_535))
                .filter(port -> isFree(address, port))
                .findFirst()
                .orElse(0);
    }

    private static boolean isFree(InetAddress address, int port) {
        try (var tcp = new ServerSocket(port, 1, address);
                var udp = new DatagramSocket(port, address)) {
            return tcp.isBound() && udp.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
