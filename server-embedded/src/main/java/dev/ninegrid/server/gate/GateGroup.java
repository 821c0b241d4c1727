package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.net.DatagramCipher;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateAdmissionLink;
import dev.ninegrid.server.link.GateLoad;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.server.net.DatagramSender;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.server.net.ServiceSelector;
import dev.ninegrid.text.UserMessage;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The gates of one process, which the rest of the server sees as one. It admits players who have a ticket, gives each
 * to the least loaded {@link Gate}, and keeps what the gates share: tickets, limits, the lobby and downloads. Call it
 * on the control thread, unless a method says otherwise.
 */
public final class GateGroup implements GateAdmissionLink {
    private final EventLoop loop;
    private final GateSetup setup;
    private final WorldLink world;
    private final TicketStore tickets;
    private final GateLobby lobby;
    private final FileService files;
    private final List<Gate> gates;
    private final GateDispatcher dispatcher;
    private final PlayerSlots slots;
    private Wire.ServerMessage game = messageOf(PublishedGame.NONE);
    private int lastConnectionId;

    /**
     * The settings of a process's gates. The limits are for all of them together.
     *
     * @param address the address that the realm gives to players; empty for the one at which they reached the realm
     * @param sandbox lets players knock their own units back, which anywhere else is cheating
     */
    public record GateSetup(String serverName, String address, int maxPlayers, int maxPerAddress, boolean sandbox) {}

    /**
     * The event loops of a group.
     *
     * @param control the thread of the directory, and of each connection until its Hello
     * @param gates one for each gate. A gate that has the control thread hands nothing over between threads
     */
    public record GateThreads(EventLoop control, List<EventLoop> gates) {}

    /**
     * @param datagramSenders gives the means to send datagrams from a gate's thread
     * @param onEnter runs for each connection that has entered the world
     */
    public GateGroup(
            ZoneRouter zones,
            RealmLink realm,
            WorldLink world,
            GateThreads threads,
            Function<? super EventLoop, DatagramSender> datagramSenders,
            Consumer<ZoneMessage.Join> onEnter,
            GateSetup setup) {
        loop = threads.control();
        this.setup = setup;
        this.world = world;
        tickets = new TicketStore(loop.ticker());
        files = new FileService(loop);
        lobby = new GateLobby(loop, () -> world.describe().setServer(setup.serverName()));
        slots = new PlayerSlots(
                zones,
                setup,
                this::anyGateAdmits,
                lobby::changed,
                onEnter.andThen(join -> realm.entered(join.identity())));
        var services = new ControlLink.ControlServices(
                loop, zones, realm, new ModerationHandler(realm, world, loop), lobby, slots, this::forget);
        int count = threads.gates().size();
        gates = IntStream.range(0, count)
                .mapToObj(index -> {
                    EventLoop own = threads.gates().get(index);
                    var udp = new UdpPort(datagramSenders.apply(own), own.ticker(), index, count);
                    return new Gate(own, services, udp, game, setup.sandbox());
                })
                .toList();
        dispatcher = new GateDispatcher(gates, loop, slots, files);
    }

    @Override
    public CompletableFuture<String> registerTicket(ByteString ticket, Identity identity) {
        tickets.register(ticket, identity);
        return CompletableFuture.completedFuture(setup.address());
    }

    /** The service for connections that bring a ticket. */
    public ServiceSelector playService() {
        return this::admit;
    }

    public NetworkService fileService() {
        return files;
    }

    private NetworkService admit(PeerConnection peer, Wire.Hello hello) throws DisconnectException {
        Identity identity = tickets.redeem(hello.getTicket());
        peer.setName(identity.name());
        peer.awaitLogin(false);
        gates.forEach(Gate::updateLoadLevel);
        slots.checkAdmissible(identity);
        var join = new ZoneMessage.Join(
                new ZoneMessage.ConnectionRef(dispatcher, ++lastConnectionId),
                identity,
                hello.getSync(),
                Math.max(0, hello.getLastInput()));
        var admission = new Admission(join, peer, files.newKey(), files.newKey(), files.newKey());
        slots.await(admission);
        return dispatcher.assign(admission.id()).serviceFor(admission);
    }

    private void forget(Admission ended) {
        dispatcher.unassign(ended.id());
        files.revoke(ended.filesKey());
        files.revoke(ended.artKey());
        files.revoke(ended.soundsKey());
    }

    /** Passes a datagram to the gate that issued its link number. */
    public void receiveDatagram(byte[] datagram, InetSocketAddress from) {
        DatagramCipher.linkOf(datagram)
                .ifPresent(link -> gates.get(Math.floorMod(link, gates.size())).receiveDatagram(datagram, from));
    }

    @Override
    public boolean isFull() {
        gates.forEach(Gate::updateLoadLevel);
        return population() >= capacity() || !anyGateAdmits();
    }

    @Override
    public boolean pacesLogins() {
        return gates.stream().allMatch(Gate::pacesLogins);
    }

    private boolean anyGateAdmits() {
        return gates.stream().anyMatch(Gate::admits);
    }

    /** The highest level of load shedding of any gate, from 0. Any thread may call it. */
    public int loadLevel() {
        return gates.stream().mapToInt(Gate::loadLevel).max().orElse(0);
    }

    /** The batches whose sending began more than a frame late. Any thread may call it. */
    public long lateSends() {
        return gates.stream().mapToLong(gate -> gate.fanOut().lateSends()).sum();
    }

    /** The frames that were held back to share a write, counted for each player. Any thread may call it. */
    public long heldFrames() {
        return gates.stream().mapToLong(gate -> gate.fanOut().heldFrames()).sum();
    }

    /** What each gate has done. Any thread may call it. */
    public List<GateLoad> loads() {
        return gates.stream().map(Gate::load).toList();
    }

    /** Any thread may call it. */
    public void announce(Announcement announcement) {
        gates.forEach(gate -> gate.announce(announcement));
    }

    /** Sends a new game version to the clients. Call before any zone uses it. */
    public void publish(PublishedGame next) {
        files.offer(next);
        Wire.ServerMessage message = messageOf(next);
        if (!message.equals(game)) {
            game = message;
            gates.forEach(gate -> gate.publish(message));
        }
        lobby.changed();
    }

    private static Wire.ServerMessage messageOf(PublishedGame game) {
        return Wire.ServerMessage.newBuilder().setGame(game.info()).build();
    }

    /** Any thread may call it. */
    @Override
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason) {
        return CompletableFuture.supplyAsync(
                () -> {
                    tickets.revokeIf(filter);
                    return slots.kick(filter, code, reason);
                },
                loop);
    }

    /** Closes all connections as if they had dropped, so their units wait for a reconnect. */
    public void disconnectAll(UserMessage reason) {
        tickets.revokeIf(anyone -> true);
        slots.disconnectAll(Code.UNAVAILABLE, reason);
    }

    @Override
    public CompletableFuture<Optional<Identity>> holderOf(String name) {
        return world.holderOf(name);
    }

    /** The number of open connections and unused tickets. */
    public int load() {
        return slots.connections() + tickets.size();
    }

    /** Call when what the lobby shows has changed. */
    public void worldChanged() {
        lobby.changed();
    }

    @Override
    public int capacity() {
        return setup.maxPlayers();
    }

    /** Any thread may call it, as it may {@link #away}. */
    @Override
    public int population() {
        return slots.size();
    }

    public int away() {
        return slots.away();
    }

    /** What zones and the directory send to. */
    public GateDispatcher dispatcher() {
        return dispatcher;
    }
}
