package dev.ninegrid.server.net;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Sends from the test's thread, which is not the socket's event loop. */
class SharedUdpSocketTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @Test
    void nioSendsOneByOne() throws IOException {
        assertEquals(List.of(1, 1, 1, 1), sendFour(NioIoHandler.newFactory(), SharedUdpSocket.nio(), null));
    }

    @Test
    void epollSendsOneByOneWithoutSendmmsg() throws IOException {
        assumeTrue(Epoll.isAvailable(), "Only Linux has epoll.");

        assertEquals(List.of(1, 1, 1, 1), sendFour(EpollIoHandler.newFactory(), SharedUdpSocket.epoll(), null));
    }

    @Test
    void epollSendsAllInOneCall() throws IOException {
        assumeTrue(Epoll.isAvailable(), "Only Linux has epoll.");
        Sendmmsg sendmmsg = Sendmmsg.create();
        assertNotNull(sendmmsg, "Netty's NativeDatagramPacketArray has changed. Adapt Sendmmsg to it.");

        assertEquals(List.of(4), sendFour(EpollIoHandler.newFactory(), SharedUdpSocket.epoll(), sendmmsg));
        sendmmsg.release();
    }

    /** Returns how many datagrams each call took. */
    private static List<Integer> sendFour(IoHandlerFactory transport, SharedUdpSocket socket, Sendmmsg sendmmsg)
            throws IOException {
        var loop = new MultiThreadIoEventLoopGroup(1, transport);
        var queue = new DatagramQueue();
        try (var ada = new DatagramSocket(ANY_PORT);
                var bo = new DatagramSocket(ANY_PORT)) {
            loop.register(socket.channel()).syncUninterruptibly();
            socket.channel().bind(ANY_PORT).syncUninterruptibly();
            List<DatagramSocket> clients = List.of(ada, bo, bo, ada);
            for (int index = 0; index < clients.size(); index++) {
                byte[] datagram = datagram(index);
                queue.add(
                        datagram,
                        datagram.length,
                        (InetSocketAddress) clients.get(index).getLocalSocketAddress(),
                        0);
            }
            var counts = new ArrayList<Integer>();
            while (queue.size() > 0) {
                counts.add(socket.send(queue, sendmmsg));
                queue.remove(counts.get(counts.size() - 1));
            }
            for (int index = 0; index < clients.size(); index++) {
                var packet = new DatagramPacket(new byte[2_000], 2_000);
                clients.get(index).setSoTimeout(20_000);
                clients.get(index).receive(packet);
                assertArrayEquals(datagram(index), Arrays.copyOf(packet.getData(), packet.getLength()));
                assertEquals(socket.channel().localAddress(), packet.getSocketAddress());
            }
            return counts;
        } finally {
            queue.bytes().release();
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
        }
    }

    private static byte[] datagram(int index) {
        byte[] bytes = new byte[1 + 399 * index];
        Arrays.fill(bytes, (byte) (index + 1));
        return bytes;
    }
}
