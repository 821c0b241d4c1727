package dev.ninegrid.launcher.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A TCP proxy in front of one node's cluster port. It forwards the connections that a simulated partition does not cut.
 */
final class PartitionProxy implements AutoCloseable {
    private final ServerSocket front = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** @param cuts decides by a connection's source address whether it is cut */
    PartitionProxy(InetSocketAddress behind, Predicate<InetAddress> cuts) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket comer = front.accept();
                    threads.execute(() -> join(comer, behind, () -> cuts.test(comer.getInetAddress())));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    private void join(Socket comer, InetSocketAddress behind, BooleanSupplier isCut) {
        try (comer;
                var node = new Socket(behind.getAddress(), behind.getPort())) {
            threads.execute(() -> pass(node, comer, isCut));
            pass(comer, node, isCut);
        } catch (IOException nodeIsDown) {
            // The connecting node sees its connection close.
        }
    }

    private static void pass(Socket from, Socket to, BooleanSupplier isCut) {
        try (to) {
            to.setTcpNoDelay(true);
            byte[] bytes = new byte[65_536];
            for (int count = from.getInputStream().read(bytes);
                    count >= 0;
                    count = from.getInputStream().read(bytes)) {
                if (!isCut.getAsBoolean()) {
                    to.getOutputStream().write(bytes, 0, count);
                }
            }
        } catch (IOException ended) {
            // Treated as the end of the stream.
        }
    }

    int port() {
        return front.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        front.close();
        threads.shutdownNow();
    }
}
