package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateAdmission;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Stands between players and zones. It computes no views: it copies a zone's blocks to those who watch them. */
public final class Gate implements NetworkService, GateLink, GateAdmission {
    private final EventExecutor loop;
    private final GateSetup setup;
    private final TicketStore tickets;
    private final GateLobby lobby;
    private final GateConnections roster;
    private final FileService files;
    private final UdpPort udp;
    private final LoadShedder loadLevel;
    private final FanOut fanOut;
    private final GateParts parts;
    private Wire.ServerMessage game = messageOf(PublishedGame.NONE);
    private int lastConnectionId;

    /**
     * How a gate is to run.
     *
     * @param address as the realm hands it out; empty for wherever the player reached the realm
     * @param sandbox lets players knock their own units back, which anywhere else is cheating
     */
    public record GateSetup(String serverName, String address, int maxPlayers, int maxPerAddress, boolean sandbox) {}

    /**
     * @param loop the thread of every channel that this gate serves
     * @param udpSocket sends a datagram
     */
    public Gate(
            ZoneRouter zones,
            RealmLink realm,
            ChatLink chat,
            WorldLink world,
            EventExecutor loop,
            BiConsumer<byte[], InetSocketAddress> udpSocket,
            GateSetup setup) {
        this.loop = loop;
        this.setup = setup;
        udp = new UdpPort(udpSocket, loop.ticker());
        tickets = new TicketStore(loop.ticker());
        files = new FileService(loop.ticker());
        lobby = new GateLobby(loop, () -> world.describe().setServer(setup.serverName()));
        loadLevel = new LoadShedder(loop.ticker().nanoTime());
        roster = new GateConnections(zones, chat, setup, loadLevel, lobby::changed);
        fanOut = new FanOut(loop, files, loadLevel, roster);
        parts = new GateParts(
                loop,
                zones,
                realm,
                chat,
                new ModerationHandler(realm, chat, world, loop),
                lobby,
                roster,
                fanOut,
                files,
                udp,
                () -> game,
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
        roster.checkRoomFor(identity);
        var join = new ZoneMessage.Join(
                new ZoneMessage.ConnectionRef(this, ++lastConnectionId),
                identity,
                hello.getSync(),
                Math.max(0, hello.getLastInput()));
        var player = new PlayerConnection(parts, peer, join);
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
    public void deliver(FrameBatch batch) {
        fanOut.deliver(batch);
    }

    @Override
    public boolean isFull() {
        fanOut.updateLoadLevel();
        return population() >= capacity() || !loadLevel.admits();
    }

    /** Any thread may call this and the next two. */
    public int loadLevel() {
        return loadLevel.currentLevel();
    }

    public long lateSends() {
        return fanOut.lateSends();
    }

    /** The frames that have waited to share a write with a later one, counted for each player. */
    public long heldFrames() {
        return fanOut.heldFrames();
    }

    @Override
    public void attach(int connectionId, int zoneId) {
        withPlayer(connectionId, player -> {
            fanOut.add(player, zoneId);
            lobby.changed();
        });
    }

    @Override
    public void detach(int connectionId) {
        withPlayer(connectionId, player -> {
            fanOut.remove(player);
            player.resetTempo();
        });
    }

    @Override
    public void release(int connectionId, Code code, String reason) {
        loop.execute(() -> roster.release(connectionId, code, reason));
    }

    @Override
    public void tell(int connectionId, Wire.ServerMessage message) {
        withPlayer(connectionId, player -> player.tell(message));
    }

    @Override
    public void report(int connectionId, Wire.ZoneReport report, List<ConnectionRef> connections) {
        withPlayer(connectionId, player -> player.report(withOwnLinks(report, connections)));
    }

    /** Call on the gate's thread. It adds what it knows of those of a report's clients that are its own. */
    public Wire.ZoneReport.Builder withOwnLinks(Wire.ZoneReport report, List<ConnectionRef> connections) {
        Wire.ZoneReport.Builder whole = report.toBuilder();
        for (int index = 0; index < connections.size(); index++) {
            Wire.ZoneReport.Client.Builder client = whole.getClientsBuilder(index);
            if (connections.get(index).gate().equals(this)) {
                roster.at(connections.get(index).id()).ifPresent(other -> other.describeLink(client));
            }
        }
        return whole;
    }

    @Override
    public void trace(int connectionId, Wire.ClickTrace trace, long arrivedNanos) {
        withPlayer(
                connectionId,
                player -> player.tell(Wire.ServerMessage.newBuilder()
                        .setClickTrace(trace.toBuilder()
                                .setWhole(Journal.shortMicros(loop.ticker().nanoTime() - arrivedNanos)))
                        .build()));
    }

    @Override
    public void dropConnection(int connectionId) {
        withPlayer(connectionId, player -> player.peer().drop());
    }

    private void withPlayer(int connectionId, Consumer<PlayerConnection> task) {
        loop.execute(() -> roster.at(connectionId).ifPresent(task));
    }

    /** Any thread may call it. */
    public void announce(Announcement news) {
        var message = Wire.ServerMessage.newBuilder().setNotice(news.notice()).build();
        loop.execute(() -> broadcast(message, player -> player.stream().hasBegun() && news.isFor(player.identity())));
    }

    /** Call on the gate's thread, before any zone plays by it. */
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
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, String reason) {
        return CompletableFuture.supplyAsync(() -> kickNow(filter, code, reason), loop);
    }

    /** Call on the gate's thread. All connections end as if their links had dropped, so their units wait for them. */
    public void disconnectAll(String reason) {
        tickets.revokeIf(anyone -> true);
        var unused = lobby.kick(anyone -> true, Code.UNAVAILABLE, reason);
        roster.connected().forEach(player -> player.peer().closeAsLinkLost(Code.UNAVAILABLE, reason));
    }

    @Override
    public CompletableFuture<Optional<Identity>> holderOf(String name) {
        return CompletableFuture.completedFuture(roster.holderOf(name));
    }

    private List<String> kickNow(KickFilter filter, Code code, String reason) {
        tickets.revokeIf(filter);
        return Stream.concat(lobby.kick(filter, code, reason).stream(), roster.kick(filter, code, reason).stream())
                .distinct()
                .toList();
    }

    /** Call on the gate's thread, as the next two. */
    public Stream<Wire.Welcome.Member> members() {
        return roster.members();
    }

    /** Those who are connected, or about to be. */
    public int load() {
        return roster.size() - roster.away() + lobby.size() + tickets.size();
    }

    public void worldChanged() {
        lobby.changed();
    }

    @Override
    public int capacity() {
        return setup.maxPlayers();
    }

    @Override
    public int population() {
        return roster.size();
    }

    public int away() {
        return roster.away();
    }

    public NetworkService fileService() {
        return files;
    }

    private void broadcast(Wire.ServerMessage message, Predicate<PlayerConnection> wanted) {
        byte[] bytes = MessageEncoder.delimited(message);
        for (PlayerConnection player : roster.connected()) {
            if (wanted.test(player)) {
                player.peer().writer().sendDelimited(bytes);
            }
        }
    }
}
