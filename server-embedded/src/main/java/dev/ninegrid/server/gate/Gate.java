package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateLoad;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * One gate thread and the connections that it serves. It computes no views; zones do that. The control thread calls
 * these methods, and they hand the work over to the gate's own thread.
 */
final class Gate {
    /** If a gate has stalled, further datagrams are dropped, as they would be by a socket that nobody reads. */
    private static final int MAX_WAITING_DATAGRAMS = 8_192;

    private static final long STALLED_AFTER_NANOS = Duration.ofSeconds(1).toNanos();

    private final EventLoop loop;
    private final boolean ownThread;
    private final Executor onGate;
    private final ControlLink control;
    private final GateConnections connections = new GateConnections();
    private final UdpPort udp;
    private final LoadShedder loadShedder;
    private final FanOut fanOut;
    private final GateDependencies dependencies;
    private final AtomicInteger waitingDatagrams = new AtomicInteger();
    private Wire.ServerMessage game;
    private volatile boolean updateIsQueued;
    private long updateQueuedAtNanos;

    /** @param game the message that describes the running game */
    Gate(EventLoop loop, ControlLink.ControlServices services, UdpPort udp, Wire.ServerMessage game, boolean sandbox) {
        this.loop = loop;
        this.udp = udp;
        this.game = game;
        ownThread = !loop.equals(services.loop());
        onGate = EventLoopHandOver.between(services.loop(), loop);
        control = new ControlLink(loop, services);
        loadShedder = new LoadShedder(loop.ticker().nanoTime());
        fanOut = new FanOut(loop, loadShedder, connections, control::zoneChanged);
        dependencies = new GateDependencies(loop, control, connections, fanOut, udp, () -> this.game, sandbox);
    }

    /** The service that takes over one admitted connection. */
    NetworkService serviceFor(Admission admission) {
        return new NetworkService() {
            @Override
            public Optional<EventLoop> eventLoop() {
                return ownThread ? Optional.of(loop) : Optional.empty();
            }

            @Override
            public ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) {
                peer.writer().enableDirectWrites();
                var player = new PlayerConnection(dependencies, admission);
                if (hello.getLobby()) {
                    control.waitInLobby(player);
                } else {
                    player.welcome(Wire.Welcome.newBuilder());
                    player.enter();
                }
                return player;
            }

            @Override
            public void endedWhileMoving() {
                control.ended(admission, true);
            }
        };
    }

    void receiveDatagram(byte[] datagram, InetSocketAddress from) {
        if (!ownThread) {
            udp.receive(datagram, from);
        } else if (waitingDatagrams.get() < MAX_WAITING_DATAGRAMS) {
            waitingDatagrams.incrementAndGet();
            onGate.execute(() -> {
                waitingDatagrams.decrementAndGet();
                udp.receive(datagram, from);
            });
        }
    }

    void updateLoadLevel() {
        if (!updateIsQueued) {
            updateIsQueued = true;
            updateQueuedAtNanos = loop.ticker().nanoTime();
            onGate.execute(() -> {
                updateIsQueued = false;
                fanOut.updateLoadLevel();
            });
        }
    }

    /** Whether its thread has left {@link #updateLoadLevel} undone for long. Such a gate cannot report its own load. */
    boolean isStalled() {
        return updateIsQueued && loop.ticker().nanoTime() - updateQueuedAtNanos >= STALLED_AFTER_NANOS;
    }

    /** A gate without players sends no frames, so its level may be out of date. */
    boolean admits() {
        return loadShedder.admits() || connections.size() == 0;
    }

    boolean pacesLogins() {
        return loadShedder.pacesLogins() && connections.size() > 0;
    }

    /** Any thread may call it. */
    int loadLevel() {
        return loadShedder.currentLevel();
    }

    /** Any thread may call it. */
    GateLoad load() {
        return new GateLoad(connections.size(), fanOut.sentFrames(), fanOut.sendingTime());
    }

    /** Any thread may call it. */
    void announce(Announcement announcement) {
        var message =
                Wire.ServerMessage.newBuilder().setNotice(announcement.notice()).build();
        loop.execute(() ->
                broadcast(message, player -> player.stream().hasBegun() && announcement.isFor(player.identity())));
    }

    void publish(Wire.ServerMessage nextGame) {
        onGate.execute(() -> {
            game = nextGame;
            broadcast(nextGame, player -> true);
        });
    }

    FanOut fanOut() {
        return fanOut;
    }

    private void broadcast(Wire.ServerMessage message, Predicate<PlayerConnection> wanted) {
        byte[] bytes = MessageEncoder.delimited(message);
        for (PlayerConnection player : connections.connected()) {
            if (wanted.test(player)) {
                player.tell(bytes);
            }
        }
    }
}
