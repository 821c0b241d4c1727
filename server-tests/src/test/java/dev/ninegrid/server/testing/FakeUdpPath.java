package dev.ninegrid.server.testing;

import dev.ninegrid.server.gate.GateGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/** The path of one client's datagrams, on which a test can watch, repeat, delay or drop them. */
public final class FakeUdpPath {
    public InetSocketAddress address;
    public Consumer<byte[]> onUp;
    public Consumer<byte[]> onDown = this::passDown;

    private final GateGroup gate;
    private final Queue<Runnable> flying = new ArrayDeque<>();
    private Consumer<byte[]> client = datagram -> {};

    FakeUdpPath(GateGroup gate, int port) {
        this.gate = gate;
        address = loopback(port);
        onUp = this::passUp;
    }

    public static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    public Consumer<byte[]> open(Consumer<byte[]> receiver) {
        client = receiver;
        return datagram -> onUp.accept(datagram);
    }

    public void passUp(byte[] datagram) {
        flying.add(() -> gate.receiveDatagram(datagram, address));
    }

    public void passDown(byte[] datagram) {
        flying.add(() -> client.accept(datagram));
    }

    void pump(boolean severed) {
        if (severed) {
            flying.clear();
        }
        while (!flying.isEmpty()) {
            flying.remove().run();
        }
    }
}
