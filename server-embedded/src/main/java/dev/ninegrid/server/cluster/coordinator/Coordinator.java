package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.Topology;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.ReceivedMessage;
import dev.ninegrid.server.cluster.RemoteGate;
import dev.ninegrid.server.directory.WorldServices;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.social.ChatServiceLink;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.state.PlayerTransferCodec;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one node that knows where everyone is: it has the atlas and the game's side of the chat. No frame and no input
 * passes through it, and it holds nothing that the next head cannot find out.
 */
public final class Coordinator {
    private static final Logger LOG = LoggerFactory.getLogger(Coordinator.class);
    private static final Duration SETTLING_POLL = Duration.ofMillis(50);
    private static final int SETTLING_POLLS = 160;
    private static final int SECONDS_UNTIL_PROBLEM = 20;

    public final WorldRoster roster;

    private final NodeRpc rpc;

    private final NodeCodec codec;
    private final RemoteZoneOpener zones;
    private final WorldServices world;
    private final CoordinatorFailover failover;
    private final ClusterChatLink ownChat;
    private final ChatServiceLink chat;
    private final GateBroadcaster gateBroadcaster;
    private final Map<Long, Nodes.Survey> surveys = new LinkedHashMap<>();

    /** What has come before the last survey. */
    private final Queue<ReceivedMessage> early = new ArrayDeque<>();

    private GameVersion gameVersion;
    private int secondsUninformed;
    private boolean chatIsKnown;
    private boolean ready;
    private boolean closing;

    public Coordinator(NodeRpc rpc, ClusterSingletons singletons, Topology.TopologyParts parts, LoadedGame loaded) {
        this.rpc = rpc;

        gameVersion = loaded.gameVersion();
        codec = NodeCodec.remote(this::newGate);
        zones = new RemoteZoneOpener(rpc, codec);
        world = new WorldServices(parts, zones, loaded.gameVersion());
        roster = new WorldRoster(world);
        failover = new CoordinatorFailover(world, roster, zones, codec);
        ownChat = new ClusterChatLink(rpc, singletons);
        chat = parts.sharedChat() != null ? parts.sharedChat().get() : ownChat;
        gateBroadcaster = new GateBroadcaster(rpc);
        play(loaded);
        var unused = chat.open(world.social)
                .thenRunAsync(
                        () -> {
                            chatIsKnown = true;
                            beginIfInformed();
                        },
                        rpc.loop);
    }

    private GateLink newGate(long node) {
        return node == NodeInfo.NONE
                ? world.directory.botsGate()
                : new RemoteGate(node, rpc) {
                    @Override
                    public void release(int seat, Code code, String reason) {
                        roster.released(new ConnectionRef(this, seat));
                        super.release(seat, code, reason);
                    }
                };
    }

    public void play(LoadedGame loaded) {
        gateBroadcaster.publish(loaded.published());
        gameVersion = loaded.gameVersion();
        world.directory.play(gameVersion);
    }

    public void joined(NodeInfo node) {
        gateBroadcaster.joined(node);
    }

    public void chatMayHaveMoved() {
        ownChat.follow();
    }

    private void beginIfInformed() {
        if (!ready
                && chatIsKnown
                && rpc.members.all().stream()
                        .map(ClusterMembers.ClusterMember::id)
                        .allMatch(surveys::containsKey)) {
            ready = true;
            failover.takeOver(surveys);
            surveys.clear();
            LOG.info(
                    "This node is the head, with {} and {}",
                    DebugText.count(zones.all().size(), "zone"),
                    DebugText.count(roster.all().size(), "player"));
            while (!early.isEmpty()) {
                receive(early.remove());
            }
        }
    }

    public void receive(ReceivedMessage incoming) {
        Nodes.ToHead message = incoming.note().getToHead();
        if (message.hasFromChat()) {
            ownChat.receive(incoming.from(), message.getFromChat());
        } else if (ready) {
            take(incoming, message);
        } else if (message.hasSurvey()) {
            surveys.put(incoming.from(), message.getSurvey());
            beginIfInformed();
        } else {
            early.add(incoming);
        }
    }

    private void take(ReceivedMessage incoming, Nodes.ToHead message) {
        long from = incoming.from();
        DirectoryLink atlas = world.directory.outside();
        switch (message.getKindCase()) {
            case SURVEY -> message.getSurvey().getPlayersList().forEach(failover::restore);
            case REQUEST ->
                codec.decode(message.getRequest(), incoming.arrivedNanos()).ifPresent(roster::take);
            case MOVED -> {
                Nodes.ToHead.Moved moved = message.getMoved();
                roster.at(new ConnectionRef(codec.gateOn(from), moved.getSeat()))
                        .ifPresent(player -> world.social.moved(
                                player.identity(), moved.getTitle(), WorldCodec.decodeCell(moved.getCell())));
            }
            case GONE -> {
                Nodes.ToHead.Gone gone = message.getGone();
                atlas.playerLeft(
                        NodeCodec.decode(gone.getPlayer()),
                        codec.decode(gone.getSeat()),
                        gone.getWhy().getCode(),
                        gone.getWhy().getReason());
            }
            case TRAVEL ->
                atlas.transfer(
                        NodeCodec.decode(message.getTravel().getPlayer()),
                        PlayerTransferCodec.decode(message.getTravel().getTraveller()));
            case ANNOUNCE_MAIL -> atlas.announceMail(message.getAnnounceMail());
            case DELIVER ->
                rpc.replyLater(
                        incoming,
                        atlas.deliverToGuest(
                                        message.getDeliver().getPlayer(),
                                        message.getDeliver().getBody())
                                .thenApply(Nodes.Reply.newBuilder()::setYes));
            case RANKING ->
                rpc.replyLater(incoming, atlas.ranking(message.getRanking()).thenApply(NodeCodec::replyOf));
            case FOUND ->
                zones.withId(message.getZone()).ifPresent(zone -> zone.foundOn(from, () -> giveUpIfMapIsGone(zone)));
            case EVICTED ->
                zones.withId(message.getZone()).filter(zone -> !closing).ifPresent(RemoteZone::pack);
            case PARCEL -> {
                zones.withId(message.getZone()).ifPresent(zone -> zone.packed(message.getParcel()));
                rpc.reply(incoming, true);
            }
            case MUTE_CHANGED ->
                rpc.replyLater(
                        incoming,
                        world.social.muteChanged(message.getMuteChanged()).thenApply(Nodes.Reply.newBuilder()::setYes));
            case EXPEL ->
                rpc.reply(
                        incoming,
                        Nodes.Reply.newBuilder()
                                .addAllNames(roster.expel(
                                        NodeCodec.decode(message.getExpel()),
                                        message.getExpel().getWhy())));
            case FAILED ->
                zones.withId(message.getZone())
                        .filter(zone -> zone.home() == from)
                        .ifPresent(RemoteZone::fail);
            case HOLDER_OF -> rpc.reply(incoming, NodeCodec.replyOf(roster.holderOf(message.getHolderOf())));
            case FROM_CHAT, KIND_NOT_SET -> rpc.refuse(incoming);
        }
    }

    public void gone(long node) {
        if (!ready) {
            surveys.remove(node);
            early.removeIf(incoming -> incoming.from() == node);
            beginIfInformed();
            return;
        }
        // After what the node's last notes have left on the loop.
        rpc.loop.execute(() -> {
            roster.gateGone(codec.gateOn(node));
            lose(zones.all().stream().filter(zone -> zone.home() == node).toList());
        });
    }

    private void giveUpIfMapIsGone(RemoteZone zone) {
        if (gameVersion.map(zone.order.getMap()).isEmpty()) {
            lose(List.of(zone));
        }
    }

    private void lose(List<RemoteZone> lost) {
        for (RemoteZone zone : lost) {
            LOG.warn("The zone {} is lost. Its players come back as they were last saved.", zone.title());
            zone.end();
        }

        world.directory.lose(lost);
    }

    /** Call once a second. Returns what keeps players waiting. */
    public List<HealthProblem> tick() {
        gateBroadcaster.publish(world.describe(roster.members()).build());
        if (!ready) {
            return ++secondsUninformed < SECONDS_UNTIL_PROBLEM
                    ? List.of()
                    : List.of(HealthProblem.failing(
                            this, "This node cannot begin as the head until it has heard from " + unheard() + "."));
        }
        if (!closing) {
            world.directory.tick();
        }
        return zones.all().stream()
                .filter(zone -> zone.countSecondsNotRunning() >= SECONDS_UNTIL_PROBLEM)
                .map(zone -> HealthProblem.failing(
                        zone,
                        "The zone " + zone.title()
                                + " runs on no node. Check that a zone node is up, and that its game has that map."))
                .toList();
    }

    private List<String> unheard() {
        return Stream.concat(
                        rpc.members.all().stream()
                                .filter(member -> !surveys.containsKey(member.id()))
                                .map(member -> member.node.name()),
                        Stream.of("the chat service").filter(service -> !chatIsKnown))
                .toList();
    }

    public List<RemoteZone> zones() {
        return zones.all();
    }

    public Map<ZoneHandle, Integer> playersByZone() {
        return world.directory.playersByZone();
    }

    /** It passes on all that it has in hand, so that no traveller and no zone is lost with it. */
    public CompletableFuture<Void> resign() {
        closing = true;
        var news = Nodes.Office.newBuilder().setKind(Nodes.Office.Kind.HEAD);
        return settled(SETTLING_POLLS)
                .thenCompose(now -> tellAll(news.setPhase(Nodes.Office.Phase.CLOSING)))
                .thenComposeAsync(now -> settled(SETTLING_POLLS), rpc.loop)
                .thenCompose(now -> {
                    chat.close();
                    return tellAll(
                            news.setPhase(Nodes.Office.Phase.LEFT).addAllHoldings(world.social.chatServiceState()));
                });
    }

    private CompletableFuture<Void> tellAll(Nodes.Office.Builder news) {
        return rpc.askAll(
                        rpc.members.all().stream().map(ClusterMembers.ClusterMember::id),
                        Note.newBuilder().setOffice(news))
                .thenAccept(replies -> {});
    }

    private CompletableFuture<Void> settled(int pollsLeft) {
        if (zones.areSettled() || pollsLeft == 0) {
            return CompletableFuture.completedFuture(null);
        }
        var later = new CompletableFuture<Void>();
        rpc.after(SETTLING_POLL, () -> later.complete(null));
        return later.thenCompose(now -> settled(pollsLeft - 1));
    }

    public void close() {
        chat.close();
    }
}
