package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateAdmissionLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.DatagramSender;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Admits players who have a ticket, and serves their connections. It computes no views; zones do that. */
public final class Gate implements NetworkService, GateAdmissionLink {
    private final EventExecutor loop;
    private final GateSetup setup;
    private final WorldLink world;
    private final TicketStore tickets;
    private final GateLobby lobby;
    private final GateConnections connections;
    private final FileService files;
    private final UdpPort udp;
    private final LoadShedder loadShedder;
    private final FanOut fanOut;
    private final GateDependencies dependencies;
    private Wire.ServerMessage game = messageOf(PublishedGame.NONE);
    private int lastConnectionId;

    /**
     * A gate's settings.
     *
     * @param address the address that the realm gives to players; empty for the one at which they reached the realm
     * @param sandbox lets players knock their own units back, which anywhere else is cheating
     */
    public record GateSetup(String serverName, String address, int maxPlayers, int maxPerAddress, boolean sandbox) {}

    /**
     * @param loop the thread of every channel that this gate serves
     * @param udpSocket sends a datagram
     * @param onEnter runs for each connection that has entered the world
     */
    public Gate(
            ZoneRouter zones,
            RealmLink realm,
            WorldLink world,
            EventExecutor loop,
            DatagramSender udpSocket,
            Consumer<ZoneMessage.Join> onEnter,
            GateSetup setup) {
        this.loop = loop;
        this.setup = setup;
        this.world = world;
        udp = new UdpPort(udpSocket, loop.ticker());
        tickets = new TicketStore(loop.ticker());
        files = new FileService(loop.ticker());
        lobby = new GateLobby(loop, () -> world.describe().setServer(setup.serverName()));
        loadShedder = new LoadShedder(loop.ticker().nanoTime());
        connections = new GateConnections(zones, setup, loadShedder, lobby::changed);
        fanOut = new FanOut(loop, files, loadShedder, connections, lobby::changed);
        dependencies = new GateDependencies(
                loop,
                zones,
                realm,
                new ModerationHandler(realm, world, loop),
                lobby,
                connections,
                fanOut,
                files,
                udp,
                () -> game,
                onEnter,
                setup.sandbox());
    }

    @Override
    public CompletableFuture<String> registerTicket(ByteString ticket, Identity identity) {
        tickets.register(ticket, identity);
        return CompletableFuture.completedFuture(setup.address());
    }

    @Override
    public ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) throws DisconnectException {
        Identity identity = tickets.redeem(hello.getTicket());
        peer.setName(identity.name());
        peer.awaitLogin(false);
        peer.writer().enableDirectWrites();
        fanOut.updateLoadLevel();
        connections.checkAdmissible(identity);
        var join = new ZoneMessage.Join(
                new ZoneMessage.ConnectionRef(fanOut, ++lastConnectionId),
                identity,
                hello.getSync(),
                Math.max(0, hello.getLastInput()));
        var player = new PlayerConnection(dependencies, peer, join);
        if (hello.getLobby()) {
            lobby.add(player);
        } else {
            player.welcome(Wire.Welcome.newBuilder());
            player.enter();
        }
        return player;
    }

    /** Call on the gate's thread. */
    public void receiveDatagram(byte[] datagram, InetSocketAddress from) {
        udp.receive(datagram, from);
    }

    @Override
    public boolean isFull() {
        fanOut.updateLoadLevel();
        return population() >= capacity() || !loadShedder.admits();
    }

    /** The current level of load shedding, from 0. Any thread may call it. */
    public int loadLevel() {
        return loadShedder.currentLevel();
    }

    /** The batches whose sending began more than a frame late. Any thread may call it. */
    public long lateSends() {
        return fanOut.lateSends();
    }

    /** The frames that were held back to share a write, counted for each player. Any thread may call it. */
    public long heldFrames() {
        return fanOut.heldFrames();
    }

    /** Any thread may call it. */
    public void announce(Announcement announcement) {
        var message =
                Wire.ServerMessage.newBuilder().setNotice(announcement.notice()).build();
        loop.execute(() ->
                broadcast(message, player -> player.stream().hasBegun() && announcement.isFor(player.identity())));
    }

    /** Sends a new game version to the clients. Call on the gate's thread, before any zone uses it. */
    public void publish(PublishedGame next) {
        files.offer(next);
        Wire.ServerMessage message = messageOf(next);
        if (!message.equals(game)) {
            game = message;
            broadcast(message, player -> true);
        }
        lobby.changed();
    }

    private static Wire.ServerMessage messageOf(PublishedGame game) {
        return Wire.ServerMessage.newBuilder().setGame(game.info()).build();
    }

    @Override
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason) {
        return CompletableFuture.supplyAsync(() -> kickNow(filter, code, reason), loop);
    }

    /**
     * Closes all connections as if they had dropped, so their units wait for a reconnect. Call on the gate's thread.
     */
    public void disconnectAll(UserMessage reason) {
        tickets.revokeIf(anyone -> true);
        var unused = lobby.kick(anyone -> true, Code.UNAVAILABLE, reason);
        connections.connected().forEach(player -> player.peer().closeAsLinkLost(Code.UNAVAILABLE, reason));
    }

    @Override
    public CompletableFuture<Optional<Identity>> holderOf(String name) {
        return world.holderOf(name);
    }

    private List<String> kickNow(KickFilter filter, Code code, UserMessage reason) {
        tickets.revokeIf(filter);
        return Stream.concat(lobby.kick(filter, code, reason).stream(), connections.kick(filter, code, reason).stream())
                .distinct()
                .toList();
    }

    /** The number of open connections and unused tickets. Call on the gate's thread. */
    public int load() {
        return connections.size() - connections.away() + lobby.size() + tickets.size();
    }

    /** Call on the gate's thread when what the lobby shows has changed. */
    public void worldChanged() {
        lobby.changed();
    }

    @Override
    public int capacity() {
        return setup.maxPlayers();
    }

    @Override
    public int population() {
        return connections.size();
    }

    public int away() {
        return connections.away();
    }

    /** What zones and the directory send to. */
    public FanOut fanOut() {
        return fanOut;
    }

    public NetworkService fileService() {
        return files;
    }

    private void broadcast(Wire.ServerMessage message, Predicate<PlayerConnection> wanted) {
        byte[] bytes = MessageEncoder.delimited(message);
        for (PlayerConnection player : connections.connected()) {
            if (wanted.test(player)) {
                player.peer().writer().sendDelimited(bytes);
            }
        }
    }
}
