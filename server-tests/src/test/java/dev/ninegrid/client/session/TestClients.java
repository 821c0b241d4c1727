package dev.ninegrid.client.session;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.download.FileCache;
import dev.ninegrid.client.net.ClientDialer;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.client.net.UdpSocket;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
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

    /** A fake network for one client. */
    public interface FakeNetwork {
        /** Null if the server cannot be reached. */
        Channel connect(Wire.Hello.Service service);

        Consumer<byte[]> openUdp(Consumer<byte[]> receiver);

        /** The client has been told where a service is. */
        void direct(Wire.Hello.Service service, int port);
    }

    /** With no folder for downloads, it has no cache. */
    public static GameClient over(
            EventExecutor loop,
            FakeNetwork network,
            Login login,
            ClientOptions options,
            Path downloads,
            Consumer<ClientEvent> listener) {
        var dialer = new ClientDialer() {
            @Override
            public CompletableFuture<Channel> dial(Wire.Hello.Service service, ChannelHandler link) {
                var dialled = new CompletableFuture<Channel>();
                loop.execute(() -> {
                    Channel channel = network.connect(service);
                    if (channel == null) {
                        dialled.completeExceptionally(
                                new ClientException(Trouble.LINK_LOST, UserMessage.plain("No way there.")));
                    } else {
                        channel.pipeline().addLast(link);
                        dialled.complete(channel);
                    }
                });
                return dialled;
            }

            @Override
            public void useGate(ServerAddress gate) {
                network.direct(Wire.Hello.Service.GATE, gate == null ? 0 : gate.port());
            }

            @Override
            public ClientDialer toChat(Wire.ChatPass pass) {
                network.direct(Wire.Hello.Service.CHAT, pass.getPort());
                return this;
            }

            @Override
            public boolean switchToTls() {
                return false;
            }

            @Override
            public UdpSocket udpBeside(Channel gate) {
                return network::openUdp;
            }
        };
        var client = new LiveClient(
                NetworkContext.of(loop, "the server", dialer, options),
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
        ((LiveClient) client).framePlayer().tamper(unitId, fault);
    }
}
