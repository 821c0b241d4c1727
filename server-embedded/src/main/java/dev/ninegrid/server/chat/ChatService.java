package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.server.net.SecretTokens;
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

/** Takes players' connections, and joins each to the member whose ticket it brings, whichever of the two comes first. */
public final class ChatService implements NetworkService {

    private static final Duration MEMBER_PATIENCE = Duration.ofSeconds(6);

    private final EventExecutor loop;
    private final ChatServiceSetup setup;
    private final QualifiedNames names;
    private final RecipientRegistry registry;
    private final WriteBatcher batcher;
    private final WhisperResolver whispers;
    private final ChatRequestHandler requests;
    private final UnconfirmedWhisperSaver whisperSaver;
    private final Map<String, GameServerSession> hosts = new HashMap<>();
    private final RandomGenerator random = new SplittableRandom();

    /** By the digest of their ticket. */
    private final Map<String, ChatConnection> early = new HashMap<>();

    /**
     * How a service is to run.
     *
     * @param keep how long what a game server has created outlasts its link
     * @param publicAddress where players are to find the service, or null for where their game server does
     */
    public record ChatServiceSetup(
            Set<String> gameServers,
            Duration keep,
            @Nullable InetSocketAddress publicAddress) {}

    /** The loop is the thread of all its connections, and of every call to it. */
    public ChatService(EventExecutor loop, InstantSource clock, ChatServiceSetup setup) {
        this.loop = loop;
        this.setup = setup;
        names = new QualifiedNames(Set.copyOf(setup.gameServers()));
        registry = new RecipientRegistry(names, loop.ticker(), new MemberEvents());
        batcher = new WriteBatcher(loop);
        var publisher = new LinePublisher(registry, names, clock);
        whisperSaver = new UnconfirmedWhisperSaver(loop, this::host);
        whispers = new WhisperResolver(registry, names, this::host, loop.ticker());
        requests = new ChatRequestHandler(
                registry, names, publisher, whisperSaver, whispers, this::host, loop.ticker(), clock);
        setup.gameServers()
                .forEach(name -> hosts.put(name, new GameServerSession(name, registry, publisher, loop, setup.keep())));
    }

    @Override
    public ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) {
        var connection = new ChatConnection(peer, hello, batcher, requests);
        String ticket = SecretTokens.digest(hello.getTicket());
        Optional.ofNullable(early.put(ticket, connection)).ifPresent(ChatConnection::refuseTicket);
        attach(ticket);
        if (early.containsKey(ticket)) {
            Runnable giveUp = () -> {
                if (early.remove(ticket, connection)) {
                    connection.refuseTicket();
                }
            };
            var unused = loop.schedule(giveUp, MEMBER_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        }
        return connection;
    }

    private void attach(String ticket) {
        registry.withTicket(ticket)
                .ifPresent(member -> Optional.ofNullable(early.remove(ticket))
                        .ifPresent(connection -> connection.attach(
                                member,
                                names.qualify(member.declared().getName(), member.creator),
                                random.nextLong() | 1)));
    }

    /** For game servers in other processes, given each one's secret. */
    public NetworkService gameServerEndpoint(Map<String, String> secrets) {
        return new GameServerEndpoint(this, secrets);
    }

    /** Connects a game server that has proved who it is, and returns the way in for its messages. */
    public Consumer<Inner.FromGame> connectGameServer(String server, Consumer<Inner.FromChat> out) {
        var holdings = Inner.Holdings.newBuilder();
        InetSocketAddress address = setup.publicAddress();
        if (address != null) {
            holdings.setPublicHost(address.getHostString()).setPublicPort(address.getPort());
        }
        GameServerSession gameServer = host(server);
        gameServer.connect(out, holdings);
        return gameServer::receive;
    }

    /** The link that {@link #connectGameServer} made has ended. */
    public void disconnectGameServer(String server) {
        host(server).disconnect();
    }

    GameServerSession host(String server) {
        return Objects.requireNonNull(hosts.get(server));
    }

    private final class MemberEvents implements RecipientRegistry.MemberListener {
        @Override
        public void ticketed(ChatMember member) {
            if (member.connection != null) {
                member.connection.dismiss("You have logged in again.");
            }
            // After the rest of the game server's message, which puts it in its groups.
            loop.execute(() -> attach(member.declared().getTicketDigest()));
        }

        @Override
        public void deleted(ChatMember member) {
            if (member.connection != null) {
                member.connection.dismiss("You have left the game.");
            }
            whisperSaver.storeAll(member);
            whispers.noteDeparture(member);
        }

        @Override
        public void letterRead(String server, long letter) {
            host(server).send(Inner.FromChat.newBuilder().setLetterRead(letter));
        }
    }
}
