package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.backstage.Backstage;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.Gate;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.link.GateDoor;
import dev.ninegrid.server.link.Overseer;
import dev.ninegrid.server.net.Dismissal;
import dev.ninegrid.server.net.Service;
import dev.ninegrid.server.watchdog.Problem;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This process as one node of many. It hands what the cluster brings to the side that it is for. */
public final class ClusterNode implements Backstage, Fabric.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterNode.class);

    /** Time for its own status to reach the others. */
    private static final Duration LAST_WORDS = Duration.ofMillis(300);

    /** A head that has died is replaced within about 20 s. */
    private static final int SECONDS_WITHOUT_HEAD = 45;

    private final Parts parts;
    private final Fabric fabric;
    private final Node self;
    private final Exchange exchange;
    private final Offices offices = new Offices();
    private final Gates gates;
    private final GateSide gateSide;
    private final ZoneSide zoneSide;
    private final ChatSide chatSide;
    private final Map<Nodes.Office.Kind, Note.Builder> held = new EnumMap<>(Nodes.Office.Kind.class);
    private final OwnStatus status;
    private final CompletableFuture<Void> noHeirs = new CompletableFuture<>();
    private LoadedGame game;
    private int secondsWithoutHead;
    private volatile List<Problem> problems = List.of();
    private volatile @Nullable Head head;

    /** @param publicAddress where players are to find this node; empty for where it listens */
    public ClusterNode(Parts parts, Fabric fabric, String publicAddress, LoadedGame game) {
        this.parts = parts;
        this.fabric = fabric;
        this.game = game;
        self = fabric.self();
        exchange = new Exchange(fabric, parts.loop());
        gates = new Gates(exchange, offices);
        gateSide = new GateSide(exchange, offices, gates, parts.gates());
        zoneSide = new ZoneSide(exchange, offices, parts, game.edition());
        chatSide = new ChatSide(exchange, parts);
        status = new OwnStatus(exchange, gateSide, publicAddress);
    }

    private Optional<Head> head() {
        return Optional.ofNullable(head);
    }

    @Override
    public Gate gate() {
        return gateSide.gate;
    }

    @Override
    public GateDoor door() {
        return gates;
    }

    @Override
    public Overseer overseer() {
        return new Oversight(exchange, offices, gates, this::head);
    }

    @Override
    public Map<Wire.Hello.Service, Service> services(Service realm) {
        var services = new EnumMap<Wire.Hello.Service, Service>(Wire.Hello.Service.class);
        services.put(
                Wire.Hello.Service.REALM,
                self.is(NodeRole.REALM)
                        ? realm
                        : (peer, hello) -> {
                            throw new Dismissal(
                                    Code.FORBIDDEN,
                                    "This node of the server takes no logins. Use the address of one that has the realm role.");
                        });
        if (self.is(NodeRole.GATE)) {
            services.put(Wire.Hello.Service.GATE, gate());
            services.put(Wire.Hello.Service.FILES, gate().fileService());
        }
        if (self.is(NodeRole.CHAT)) {
            services.put(Wire.Hello.Service.CHAT, parts.offer(chatSide.service));
        }
        return services;
    }

    @Override
    public CompletableFuture<Void> open(InetSocketAddress port, String fingerprint) {
        exchange.loop.execute(() -> {
            gates.fingerprint = fingerprint;
            status.listensAt(port, fingerprint);
        });
        return fabric.join(this, exchange.loop)
                .thenRunAsync(
                        () -> {
                            status.nodeIsUp();
                            tick();
                        },
                        exchange.loop);
    }

    private void tick() {
        // First, so that a fault in one tick does not end them all.
        exchange.after(Members.STATUS_PERIOD, this::tick);
        status.tick(zoneSide.stalledZones());
        gateSide.berths.tick();
        zoneSide.tick();
        secondsWithoutHead = offices.head.node() == Node.NONE ? secondsWithoutHead + 1 : 0;
        problems = secondsWithoutHead >= SECONDS_WITHOUT_HEAD
                ? List.of(Problem.failing(
                        this,
                        "The cluster has no head, so logins and portals wait. Start a node that has the realm role."))
                : head().map(Head::tick).orElse(List.of());
    }

    @Override
    public List<Problem> problems() {
        return problems;
    }

    @Override
    public void play(LoadedGame next) {
        if (!next.equals(game)) {
            game = next;
            zoneSide.play(next.edition());
            head().ifPresent(holder -> holder.play(next));
        }
    }

    @Override
    public void announce(Announcement news) {
        var message = Nodes.ToGate.Announcement.newBuilder()
                .setNotice(news.notice())
                .setRestricted(news.restricted())
                .addAllAccounts(news.accounts());
        exchange.loop.execute(() -> exchange.sendToAll(
                exchange.members.of(NodeRole.GATE),
                Exchange.note(Nodes.ToGate.newBuilder().setAnnouncement(message))));
    }

    @Override
    public void joined(Node node) {
        exchange.members.add(node);
        held.values().forEach(office -> exchange.send(node.id(), office));
        head().ifPresent(holder -> holder.joined(node));
        if (node.id() != self.id()) {
            LOG.info("The node {} is in the cluster, as {}", node.name(), new TreeSet<>(node.roles()));
        }
    }

    @Override
    public void reachable(long node, boolean isReachable) {
        exchange.members.withId(node).ifPresent(member -> {
            member.reachable = isReachable;
            if (member.status.getDraining()) {
                return;
            }
            LOG.warn("The node {} {}", member.node.name(), isReachable ? "answers again" : "does not answer");
            if (!isReachable) {
                gateSide.berths.unreachable(node);
            }
        });
    }

    @Override
    public void gone(long node) {
        LOG.info("The node {} has left the cluster", exchange.members.nameOf(node));
        exchange.gone(node);
        changeOffices(() -> offices.gone(node));
        gateSide.berths.gone(node);
        chatSide.gone(node);
        head().ifPresent(holder -> holder.gone(node));
    }

    @Override
    public void receive(long from, Note note, long arrivedNanos) {
        Members.Member sender = exchange.members.withId(from).orElse(null);
        if (sender == null) {
            return;
        }
        var incoming = new Incoming(from, note, arrivedNanos);
        switch (note.getKindCase()) {
            case TO_GATE -> {
                boolean wasOpen = gateSide.isOpen();
                gateSide.receive(incoming);
                if (gateSide.isOpen() != wasOpen) {
                    status.tell();
                }
            }
            case TO_HOST -> {
                try {
                    zoneSide.receive(incoming);
                } catch (RuntimeException bug) {
                    // The head would wait for ever.
                    exchange.refuse(incoming);
                    throw bug;
                }
            }
            case TO_HEAD -> head().ifPresentOrElse(holder -> holder.receive(incoming), () -> exchange.refuse(incoming));
            case TO_CHAT -> chatSide.receive(from, note.getToChat());
            case REPLY -> exchange.takeReply(note);
            case STATUS -> {
                sender.hear(note.getStatus());
                // When all are stopped together, each would wait for another to take its work.
                if (exchange.members.all().stream().allMatch(member -> member.status.getDraining())) {
                    exchange.after(LAST_WORDS, () -> noHeirs.complete(null));
                }
            }
            case OFFICE -> {
                take(from, note.getOffice());
                exchange.reply(incoming, true);
            }
            case SEEK ->
                fabric.send(Nodes.ToZone.newBuilder()
                        .setSender(from)
                        .setZone(note.getSeek())
                        .build());
            case KIND_NOT_SET -> exchange.refuse(incoming);
        }
    }

    private void withdrawUnlessPlaying(String wanted) {
        String own = game.edition().data().id();
        if (!own.equals(wanted) && (self.is(NodeRole.ZONE) || self.is(NodeRole.REALM)) && !status.isDraining()) {
            status.drain();
            zoneSide.drain();
            fabric.withdraw(
                    "This node has the game '%s', and the cluster plays '%s'. Give all realm and zone nodes the same --game."
                            .formatted(own, wanted));
        }
    }

    private void take(long from, Nodes.Office news) {
        if (!news.getGame().isEmpty()) {
            withdrawUnlessPlaying(news.getGame());
        }
        if (news.getPhase() == Nodes.Office.Phase.CLOSING && from == offices.head.node()) {
            zoneSide.hush();
        }
        changeOffices(() -> offices.note(from, news));
    }

    private void changeOffices(Runnable change) {
        long before = offices.head.node();
        change.run();
        long now = offices.head.node();
        if (now != before) {
            zoneSide.hush();
        }
        if (now != before && now != Node.NONE) {
            var survey =
                    Nodes.Survey.newBuilder().addAllZones(zoneSide.survey()).addAllPlayers(gateSide.berths.survey());
            exchange.send(now, Exchange.note(Nodes.ToHead.newBuilder().setSurvey(survey)));
            zoneSide.resume();
        }
        head().ifPresent(Head::chatMayHaveMoved);
    }

    @Override
    public void receive(Nodes.ToZone message) {
        zoneSide.receive(message);
    }

    @Override
    public CompletableFuture<Void> vacate(int slot) {
        return zoneSide.vacate(slot);
    }

    @Override
    public void appoint(Nodes.Office.Kind office) {
        var news = Nodes.Office.newBuilder().setKind(office);
        if (office == Nodes.Office.Kind.HEAD) {
            head = new Head(exchange, offices, parts, game);
            news.setGame(game.edition().data().id());
        } else {
            news.setDoor(status.chatDoor());
        }
        Note.Builder note = Note.newBuilder().setOffice(news);
        held.put(office, note);
        exchange.sendToAll(exchange.members.all(), note);
    }

    @Override
    public CompletableFuture<Void> dismiss(Nodes.Office.Kind office) {
        held.remove(office);
        if (office == Nodes.Office.Kind.HEAD) {
            return head().orElseThrow().resign().thenRun(() -> head = null);
        }
        exchange.sendToAll(
                exchange.members.all(),
                Note.newBuilder()
                        .setOffice(Nodes.Office.newBuilder().setKind(office).setPhase(Nodes.Office.Phase.LEFT)));
        return CompletableFuture.completedFuture(null);
    }

    /** Its realm takes logins to the last, since its gate's players are about to come back through it. */
    @Override
    public CompletableFuture<Void> drain() {
        return CompletableFuture.runAsync(
                        () -> {
                            LOG.info("Handing this node's work over to the others, once its players are saved");
                            status.drain();
                            zoneSide.drain();
                            status.tell();
                        },
                        exchange.loop)
                // A zone could not move while the database is down, so until then it plays on.
                .thenCompose(told -> parts.saver().whenWritten())
                .thenRunAsync(gateSide::close, exchange.loop)
                .thenCompose(closed -> fabric.leave())
                .acceptEither(noHeirs, either -> {});
    }

    @Override
    public void close() {
        fabric.close();
        head().ifPresent(Head::close);
    }
}
