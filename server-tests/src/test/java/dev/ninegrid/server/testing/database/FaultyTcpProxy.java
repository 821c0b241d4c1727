package dev.ninegrid.server.testing.database;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback port that passes connections on to a server, and can play that server hanging or being down. */
public final class FaultyTcpProxy implements AutoCloseable {
    public enum State {
        UP,
        SILENT,
        DOWN
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile State state = State.UP;

    public FaultyTcpProxy(String host, int port) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    connect(listener.accept(), host, port);
                }
            } catch (IOException ignored) {
                // The relay was closed.
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void become(State next) throws IOException {
        state = next;
        if (next == State.DOWN) {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }

    private void connect(Socket client, String host, int port) throws IOException {
        if (state == State.DOWN) {
            client.close();
            return;
        }
        var server = new Socket(host, port);
        sockets.addAll(List.of(client, server));
        threads.execute(() -> pass(client, server));
        threads.execute(() -> pass(server, client));
    }

    private void pass(Socket from, Socket to) {
        byte[] buffer = new byte[8192];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                if (state == State.UP) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
        } catch (IOException ignored) {
            // One end has gone, and now both have.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        become(State.DOWN);
        threads.shutdown();
    }
}
