package dev.ninegrid.client;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Unit;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.util.concurrent.EventExecutor;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Reaches into the real client, for tests that fake its wire or its faults. */
public final class TestClients {
    private TestClients() {}

    /** A client's fake network. */
    public interface Wires {
        /** Null if the server cannot be reached. */
        Channel connect(Wire.Hello.Service service);

        Consumer<byte[]> openUdp(Consumer<byte[]> receiver);

        /** The client has been told where a service is. */
        void direct(Wire.Hello.Service service, int port);
    }

    /** With no folder for downloads, it has no cache. */
    public static GameClient over(
            EventExecutor loop,
            Wires wires,
            Login login,
            ClientOptions options,
            Path downloads,
            Consumer<ClientEvent> listener) {
        var dialer = new Dialer() {
            @Override
            public CompletableFuture<Channel> dial(Wire.Hello.Service service, ChannelHandler link) {
                var dialled = new CompletableFuture<Channel>();
                loop.execute(() -> {
                    Channel channel = wires.connect(service);
                    if (channel == null) {
                        dialled.completeExceptionally(new ClientException(Trouble.LINK_LOST, "No way there."));
                    } else {
                        channel.pipeline().addLast(link);
                        dialled.complete(channel);
                    }
                });
                return dialled;
            }

            @Override
            public void useGate(ServerAddress gate) {
                wires.direct(Wire.Hello.Service.GATE, gate == null ? 0 : gate.port());
            }

            @Override
            public Dialer toChat(Wire.ChatPass pass) {
                wires.direct(Wire.Hello.Service.CHAT, pass.getPort());
                return this;
            }

            @Override
            public boolean switchToTls() {
                return false;
            }

            @Override
            public DatagramSocket udpBeside(Channel gate) {
                return wires::openUdp;
            }
        };
        var client = new LoopClient(
                Uplink.of(loop, "the server", dialer, options),
                login,
                options,
                Runnable::run,
                Runnable::run,
                new FileCache(downloads, Runnable::run),
                listener);
        client.begin();
        return client;
    }

    /** Changes one unit in the replica, as a bug would. */
    public static void corrupt(GameClient client, int unitId, UnaryOperator<Unit> fault) {
        ((LoopClient) client).replicator().tamper(unitId, fault);
    }
}
