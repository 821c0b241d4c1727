package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Accepts players' chat connections, and attaches each to the member whose ticket it presents. The connection may
 * arrive before its game server has declared the member, or after.
 */
public final class ChatService implements NetworkService {

    private static final Duration MEMBER_TIMEOUT = Duration.ofSeconds(6);

    private final EventExecutor loop;
    private final ChatServiceSetup setup;
    private final QualifiedNames names;
    private final RecipientRegistry registry;
    private final WriteBatcher batcher;
    private final WhisperResolver whispers;
    private final ChatRequestHandler requests;
    private final UnconfirmedWhisperSaver whisperSaver;
    private final Map<String, GameServerSession> gameServers = new HashMap<>();
    private final RandomGenerator random = new SplittableRandom();

    /** Connections whose member has not been declared yet, by the digest of their ticket. */
    private final Map<String, ChatConnection> unattached = new HashMap<>();

    /**
     * The settings of a chat service.
     *
     * @param keep how long a game server's members and groups are kept after its link is lost
     * @param publicAddress the address that players connect to, or null for the one that their game server uses
     */
    public record ChatServiceSetup(
            Set<String> gameServers,
            Duration keep,
            @Nullable InetSocketAddress publicAddress) {}

    /** All the service's connections run on {@code loop}, and it must be called only there. */
    public ChatService(EventExecutor loop, InstantSource clock, ChatServiceSetup setup) {
        this.loop = loop;
        this.setup = setup;
        names = new QualifiedNames(Set.copyOf(setup.gameServers()));
        registry = new RecipientRegistry(names, loop.ticker(), new MemberEvents());
        batcher = new WriteBatcher(loop);
        var publisher = new LinePublisher(registry, names, clock);
        whisperSaver = new UnconfirmedWhisperSaver(loop, this::gameServer);
        whispers = new WhisperResolver(registry, names, this::gameServer, loop.ticker());
        requests = new ChatRequestHandler(
                registry, names, publisher, whisperSaver, whispers, this::gameServer, loop.ticker(), clock);
        setup.gameServers()
                .forEach(name ->
                        gameServers.put(name, new GameServerSession(name, registry, publisher, loop, setup.keep())));
    }

    @Override
    public ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) {
        var connection = new ChatConnection(peer, hello, batcher, requests);
        String ticket = SecretTokens.digest(hello.getTicket());
        Optional.ofNullable(unattached.put(ticket, connection)).ifPresent(ChatConnection::refuseTicket);
        attach(ticket);
        if (unattached.containsKey(ticket)) {
            Runnable expire = () -> {
                if (unattached.remove(ticket, connection)) {
                    connection.refuseTicket();
                }
            };
            var unused = loop.schedule(expire, MEMBER_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
        }
        return connection;
    }

    private void attach(String ticket) {
        registry.withTicket(ticket)
                .ifPresent(member -> Optional.ofNullable(unattached.remove(ticket))
                        .ifPresent(connection -> connection.attach(
                                member,
                                names.qualify(member.declared().getName(), member.creator),
                                random.nextLong() | 1)));
    }

    /** The service through which game servers in other processes connect, given each one's secret. */
    public NetworkService gameServerEndpoint(Map<String, String> secrets) {
        return new GameServerEndpoint(this, secrets);
    }

    /** Connects an authenticated game server, and returns the consumer of its messages. */
    public Consumer<Inner.FromGame> connectGameServer(String server, Consumer<Inner.FromChat> out) {
        var state = Inner.Holdings.newBuilder();
        InetSocketAddress address = setup.publicAddress();
        if (address != null) {
            state.setPublicHost(address.getHostString()).setPublicPort(address.getPort());
        }
        GameServerSession gameServer = gameServer(server);
        gameServer.connect(out, state);
        return gameServer::receive;
    }

    /** Call when the link made by {@link #connectGameServer} has ended. */
    public void disconnectGameServer(String server) {
        gameServer(server).disconnect();
    }

    GameServerSession gameServer(String server) {
        return Objects.requireNonNull(gameServers.get(server));
    }

    private final class MemberEvents implements RecipientRegistry.MemberListener {
        @Override
        public void ticketChanged(ChatMember member) {
            if (member.connection != null) {
                member.connection.logOut(UserMessage.of("You have logged in again."));
            }
            // Defer until the rest of the game server's message is processed, which adds the member to its groups.
            loop.execute(() -> attach(member.declared().getTicketDigest()));
        }

        @Override
        public void deleted(ChatMember member) {
            if (member.connection != null) {
                member.connection.logOut(UserMessage.of("You have left the game."));
            }
            whisperSaver.storeAll(member);
            whispers.recordDeparture(member);
        }

        @Override
        public void offlineWhisperRead(String server, long whisperId) {
            gameServer(server).send(Inner.FromChat.newBuilder().setLetterRead(whisperId));
        }
    }
}
