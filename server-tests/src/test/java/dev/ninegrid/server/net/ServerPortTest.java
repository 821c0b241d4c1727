package dev.ninegrid.server.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerPortTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    private final ServerPort serverPort = new ServerPort("gate");
    private final ConnectionAcceptor acceptor = new ConnectionAcceptor(
            Map.of(), new ConnectionAcceptor.ConnectionLimits(1_000, 1_000, TrustedProxies.of(List.of())), null);

    @AfterEach
    void close() {
        serverPort.stopAccepting();
        serverPort.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::"})
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs all of 127.0.0.0/8.")
    void replyLeavesFromTheAddressThatTheClientSentTo(String wildcard) throws IOException {
        int port = openEcho(new InetSocketAddress(wildcard, 0));

        for (InetAddress local :
                NetworkInterface.getByInetAddress(LOOPBACK).inetAddresses().toList()) {
            assertEchoes(new InetSocketAddress(local, port));
        }
        // No interface lists this one.
        assertEchoes(visit(new InetSocketAddress("127.0.0.2", port)));
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs all of 127.0.0.0/8.")
    void socketsAreLimitedAndThoseInUseAreKept() throws IOException {
        int port = openEcho(new InetSocketAddress(0));
        InetSocketAddress busy = visit(new InetSocketAddress("127.0.0.2", port));

        for (int index = 0; index < UdpSockets.MAX_SOCKETS; index++) {
            visit(new InetSocketAddress("127.0.9." + index, port));
            assertEchoes(busy);
        }

        new DatagramSocket(new InetSocketAddress("127.0.9.0", port)).close();
    }

    @Test
    void wildcardIsRefusedIfOneAddressHasTheUdpPortTaken() throws IOException {
        try (var taken = new DatagramSocket(ANY_PORT)) {
            String message = assertThrows(
                            IOException.class, () -> openEcho(new InetSocketAddress(taken.getLocalPort())))
                    .getMessage();

            assertTrue(message.contains(taken.getLocalPort() + " for UDP"), message);
        }
    }

    @Test
    void anyPortIsFoundThoughTheSystemsChoiceIsReservedForUdp() throws IOException {
        int[] ports = ServerPort.portsToTry();
        assertTrue(Arrays.stream(ports).map(port -> port / 100).distinct().count() > 50, "They share few blocks");

        try (var reserved = new DatagramSocket(ANY_PORT)) {
            ports[0] = reserved.getLocalPort();

            assertEchoes(visit(serverPort.openAny(ANY_PORT, ports, acceptor, echo())));
        }
    }

    @Test
    void withNoUdpPortAtAllItServesTcp() throws IOException {
        try (var reserved = new DatagramSocket(ANY_PORT)) {
            visit(serverPort.openAny(ANY_PORT, new int[] {reserved.getLocalPort()}, acceptor, echo()));
        }
    }

    private BiConsumer<byte[], InetSocketAddress> echo() {
        DatagramSender sender = serverPort.newDatagramSender(serverPort.loop());
        return (datagram, from) -> sender.send(datagram, datagram.length, from);
    }

    private int openEcho(InetSocketAddress address) throws IOException {
        return serverPort.open(address, acceptor, echo()).getPort();
    }

    /** Returns once the server has answered over TCP, as it has before any client sends a datagram. */
    private static InetSocketAddress visit(InetSocketAddress server) throws IOException {
        try (var tcp = new Socket(server.getAddress(), server.getPort())) {
            tcp.setSoTimeout(20_000);
            tcp.getOutputStream().write(0);
            assertTrue(tcp.getInputStream().read() > 0);
        }
        return server;
    }

    private static void assertEchoes(InetSocketAddress server) throws IOException {
        try (var client = new DatagramSocket()) {
            client.setSoTimeout(20_000);
            client.send(new DatagramPacket(new byte[] {42}, 1, server));
            var reply = new DatagramPacket(new byte[1], 1);
            client.receive(reply);

            assertEquals(server, reply.getSocketAddress());
            assertEquals(42, reply.getData()[0]);
        }
    }
}
