package dev.ninegrid.client.net;

import static dev.ninegrid.protocol.wire.Wire.Hello.Service.CHAT;
import static dev.ninegrid.protocol.wire.Wire.Hello.Service.FILES;
import static dev.ninegrid.protocol.wire.Wire.Hello.Service.GATE;
import static dev.ninegrid.protocol.wire.Wire.Hello.Service.REALM;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.Closeable;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real sockets on loopback. A name's addresses are different ports there, and each is given the scope that it stands for. */
@Tag("slow")
class SocketDialerTest {
    private static final ServerAddress GAME = new ServerAddress("game", 7777);

    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final EventLoop loop = loops.next();
    private final List<Closeable> sockets = new ArrayList<>();
    private final Map<ResolvedAddress, ServerSocketChannel> listeners = new ConcurrentHashMap<>();
    private final Map<String, List<ResolvedAddress>> dns = new ConcurrentHashMap<>();
    private final ClientDialer dialer = new SocketDialer(
            loop,
            GAME,
            new ServerTrustManager(GAME, KnownServers.inMemory(), null),
            Runnable::run,
            server -> dns.get(server.host()));

    @AfterEach
    void closeSockets() throws IOException {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
        for (Closeable socket : sockets) {
            socket.close();
        }
    }

    @Test
    void addressesThatRefuseOrStaySilentArePassedOver() throws IOException {
        ResolvedAddress live = listening(AddressScope.NETWORK);
        dns.put("game", List.of(refusing(), silent(), live));

        assertEquals(live.address(), dial(dialer, REALM));
    }

    @Test
    void nameWithNoLiveAddressSaysSo() throws IOException {
        dns.put("game", List.of(refusing(), refusing()));

        assertTrue(refusal(dialer, REALM).getMessage().startsWith("game:7777 refused the connection"));
    }

    @Test
    void gateFilesAndChatGoWhereTheRealmAnswered() throws IOException {
        ResolvedAddress first = listening(AddressScope.NETWORK);
        ResolvedAddress second = listening(AddressScope.NETWORK);
        dns.put("game", List.of(first));
        dial(dialer, REALM);
        dialer.useGate(null);

        dns.put("game", List.of(second, first));

        for (Wire.Hello.Service service : List.of(GATE, FILES, CHAT)) {
            assertEquals(first.address(), dial(dialer, service), service.name());
        }
        assertEquals(second.address(), dial(dialer, REALM));
    }

    @Test
    void filesGoWhereANamedGateAnswered() throws IOException {
        ResolvedAddress gate = listening(AddressScope.NETWORK);
        logInAt(AddressScope.NETWORK);
        dns.put("gate", List.of(refusing(), gate));
        dialer.useGate(new ServerAddress("gate", 1));
        assertEquals(gate.address(), dial(dialer, GATE));

        dns.put("gate", List.of(listening(AddressScope.NETWORK), gate));

        assertEquals(gate.address(), dial(dialer, FILES));
    }

    @ParameterizedTest
    @CsvSource({"NETWORK, HOST", "NETWORK, LINK", "LINK, HOST"})
    void serverCannotSendAClientToANarrowerAddress(AddressScope server, AddressScope target) throws IOException {
        ResolvedAddress victim = listening(target);
        logInAt(server);
        dns.put("elsewhere", List.of(victim));
        dialer.useGate(new ServerAddress("elsewhere", 1));

        ClientException refusal = refusal(dialer, GATE);
        refusal(dialer, FILES);
        refusal(dialer.toChat(pass("elsewhere")), CHAT);
        // A pass without a host means the server's own name, which its owner has meanwhile pointed elsewhere.
        dns.put("game", List.of(victim));
        refusal(dialer.toChat(pass("")), CHAT);

        assertTrue(refusal.getMessage().startsWith("The server sends you to elsewhere:1"), refusal.getMessage());
        assertEquals(Trouble.OTHER, refusal.trouble());
        assertNull(listeners.get(victim).accept());
    }

    @Test
    void loopbackAmongANamesAddressesIsLeftOut() throws IOException {
        ResolvedAddress victim = listening(AddressScope.HOST);
        ResolvedAddress chat = listening(AddressScope.NETWORK);
        logInAt(AddressScope.NETWORK);
        dns.put("chat", List.of(victim, chat));

        assertEquals(chat.address(), dial(dialer.toChat(pass("chat")), CHAT));
        assertNull(listeners.get(victim).accept());
    }

    @ParameterizedTest
    @CsvSource({"HOST, HOST", "HOST, NETWORK", "LINK, LINK", "NETWORK, NETWORK"})
    void serverMaySendAClientToItsOwnScopeOrAWiderOne(AddressScope server, AddressScope target) throws IOException {
        ResolvedAddress node = listening(target);
        logInAt(server);
        dns.put("node", List.of(node));
        dialer.useGate(new ServerAddress("node", 1));

        assertEquals(node.address(), dial(dialer, GATE));
        assertEquals(node.address(), dial(dialer.toChat(pass("node")), CHAT));
    }

    /** These are only parsed, never dialled. */
    @ParameterizedTest
    @CsvSource({
        "127.8.9.1, HOST",
        "::1, HOST",
        "0.0.0.0, HOST",
        "::, HOST",
        "::ffff:127.0.0.1, HOST",
        "169.254.7.7, LINK",
        "fe80::7, LINK",
        "192.168.1.7, NETWORK",
        "2001:db8::7, NETWORK"
    })
    void addressHasItsScope(String literal, AddressScope scope) throws IOException {
        assertEquals(
                scope,
                ResolvedAddress.lookUp(new ServerAddress(literal, 1)).get(0).scope());
    }

    @Test
    void loopbackInAnIpv6RecordIsStillLoopback() throws IOException {
        byte[] mapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 127, 0, 0, 1};

        assertEquals(AddressScope.HOST, AddressScope.of(Inet6Address.getByAddress("name", mapped, 0)));
    }

    private void logInAt(AddressScope scope) throws IOException {
        dns.put("game", List.of(listening(scope)));
        dial(dialer, REALM);
    }

    private static Wire.ChatPass pass(String host) {
        return Wire.ChatPass.newBuilder().setHost(host).setPort(1).build();
    }

    private SocketAddress dial(ClientDialer by, Wire.Hello.Service service) {
        return CompletableFuture.completedFuture(service)
                .thenComposeAsync(wanted -> by.dial(wanted, new ChannelInboundHandlerAdapter()), loop)
                .thenApply(Channel::remoteAddress)
                .join();
    }

    private ClientException refusal(ClientDialer by, Wire.Hello.Service service) {
        return assertInstanceOf(
                ClientException.class,
                assertThrows(CompletionException.class, () -> dial(by, service)).getCause());
    }

    private ResolvedAddress listening(AddressScope scope) throws IOException {
        var listener = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 8);
        listener.configureBlocking(false);
        sockets.add(listener);
        var endpoint = new ResolvedAddress((InetSocketAddress) listener.getLocalAddress(), scope);
        listeners.put(endpoint, listener);
        return endpoint;
    }

    private ResolvedAddress refusing() throws IOException {
        ResolvedAddress endpoint = listening(AddressScope.NETWORK);
        listeners.get(endpoint).close();
        return endpoint;
    }

    /** A listener whose backlog is full drops further connections without a word. */
    private ResolvedAddress silent() throws IOException {
        ResolvedAddress endpoint = listening(AddressScope.NETWORK);
        assertThrows(IOException.class, () -> {
            for (int filled = 0; filled < 100; filled++) {
                var filler = new Socket();
                sockets.add(filler);
                filler.connect(endpoint.address(), 200);
            }
        });
        return endpoint;
    }
}
