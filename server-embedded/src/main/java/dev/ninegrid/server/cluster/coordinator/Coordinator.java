package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.ReceivedMessage;
import dev.ninegrid.server.cluster.RemoteGate;
import dev.ninegrid.server.directory.PlayerDirectory;
import dev.ninegrid.server.directory.WorldServices;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.social.ChatServiceLink;
import dev.ninegrid.server.social.SocialService;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.state.PlayerTransferCodec;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The cluster singleton that runs the player directory and the game's side of the chat. No frame or input passes
 * through it, and a successor can rebuild all of its state from the other nodes.
 */
public final class Coordinator {
    private static final Logger LOG = LoggerFactory.getLogger(Coordinator.class);
    private static final Duration SETTLING_POLL = Duration.ofMillis(50);
    private static final int SETTLING_POLLS = 160;
    private static final int SECONDS_UNTIL_PROBLEM = 20;

    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final NodeCodec codec;
    private final RemoteZoneOpener zones;
    private final PlayerDirectory directory;
    private final SocialService social;
    private final CoordinatorFailover failover;
    private final ClusterChatLink ownChat;
    private final ChatServiceLink chat;
    private final GateBroadcaster gateBroadcaster;
    private final Map<Long, Nodes.NodeState> nodeStates = new LinkedHashMap<>();

    /** Messages that arrived before every node had sent its state. */
    private final Queue<ReceivedMessage> early = new ArrayDeque<>();

    private GameVersion gameVersion;
    private int secondsWaiting;
    private boolean chatIsKnown;
    private boolean ready;
    private boolean closing;

    /** @param sharedChat null unless the chat service runs outside the cluster */
    public Coordinator(
            NodeRpc rpc,
            ClusterSingletons singletons,
            WorldServices.WorldParts parts,
            @Nullable Supplier<ChatServiceLink> sharedChat,
            LoadedGame loaded) {
        this.rpc = rpc;
        this.singletons = singletons;
        gameVersion = loaded.gameVersion();
        codec = NodeCodec.remote(this::newGate);
        zones = new RemoteZoneOpener(rpc, codec);
        var world = new WorldServices(parts, zones, loaded.gameVersion());
        directory = world.directory();
        social = world.social();
        failover = new CoordinatorFailover(directory, zones, codec);
        ownChat = new ClusterChatLink(rpc, singletons);
        chat = sharedChat != null ? sharedChat.get() : ownChat;
        gateBroadcaster = new GateBroadcaster(rpc);
        play(loaded);
        var unused = chat.open(social)
                .thenRunAsync(
                        () -> {
                            chatIsKnown = true;
                            startIfAllReported();
                        },
                        rpc.loop());
    }

    private GateLink newGate(long node) {
        return node == NodeInfo.NONE ? directory.botsGate() : new RemoteGate(node, rpc);
    }

    public void play(LoadedGame loaded) {
        gateBroadcaster.publish(loaded.published());
        gameVersion = loaded.gameVersion();
        directory.play(gameVersion);
    }

    public void joined(NodeInfo node) {
        gateBroadcaster.joined(node);
    }

    public void chatMayHaveMoved() {
        ownChat.follow();
    }

    private void startIfAllReported() {
        if (!ready
                && chatIsKnown
                && rpc.members().all().stream()
                        .map(ClusterMembers.ClusterMember::id)
                        .allMatch(nodeStates::containsKey)) {
            ready = true;
            failover.takeOver(nodeStates);
            nodeStates.clear();
            LOG.info(
                    "This node is the coordinator, with {} and {}",
                    DebugText.count(zones.all().size(), "zone"),
                    DebugText.count(directory.sessions().size(), "player"));
            while (!early.isEmpty()) {
                receive(early.remove());
            }
        }
    }

    public void receive(ReceivedMessage incoming) {
        Nodes.ToCoordinator message = incoming.envelope().getToCoordinator();
        if (message.hasFromChat()) {
            ownChat.receive(incoming.from(), message.getFromChat());
        } else if (ready) {
            take(incoming, message);
        } else if (message.hasNodeState()) {
            nodeStates.put(incoming.from(), message.getNodeState());
            startIfAllReported();
        } else {
            early.add(incoming);
        }
    }

    private void take(ReceivedMessage incoming, Nodes.ToCoordinator message) {
        long from = incoming.from();
        DirectoryLink callbacks = directory.callbacks();
        switch (message.getKindCase()) {
            case NODE_STATE -> message.getNodeState().getPlayersList().forEach(failover::restore);
            case REQUEST ->
                codec.decode(message.getRequest(), incoming.arrivedNanos()).ifPresent(directory::send);
            case MOVED -> {
                Nodes.ToCoordinator.Moved moved = message.getMoved();
                directory.moved(
                        new ConnectionRef(codec.gateOn(from), moved.getConnection()),
                        moved.getTitle(),
                        WorldCodec.decodeCell(moved.getCell()));
            }
            case PLAYER_LEFT -> {
                Nodes.ToCoordinator.PlayerLeft left = message.getPlayerLeft();
                callbacks.playerLeft(
                        NodeCodec.decode(left.getPlayer()),
                        codec.decode(left.getConnection()),
                        left.getWhy().getCode(),
                        UserMessageCodec.reasonOf(left.getWhy()));
            }
            case TRANSFER ->
                callbacks.transfer(
                        NodeCodec.decode(message.getTransfer().getPlayer()),
                        PlayerTransferCodec.decode(message.getTransfer().getPlayerTransfer()));
            case HIDDEN ->
                callbacks.setHidden(
                        NodeCodec.decode(message.getHidden().getPlayer()),
                        message.getHidden().getHidden());
            case TRADE_REQUEST ->
                callbacks.announceTradeRequest(
                        message.getTradeRequest().getFrom(),
                        message.getTradeRequest().getTo());
            case ANNOUNCE_MAIL -> callbacks.announceMail(message.getAnnounceMail());
            case DELIVER ->
                rpc.replyLater(
                        incoming,
                        callbacks
                                .deliverToGuest(
                                        message.getDeliver().getPlayer(),
                                        message.getDeliver().getBody())
                                .thenApply(Nodes.Reply.newBuilder()::setYes));
            case RANKING ->
                rpc.replyLater(incoming, callbacks.ranking(message.getRanking()).thenApply(NodeCodec::replyOf));
            case FOUND ->
                zones.withId(message.getZone()).ifPresent(zone -> zone.foundOn(from, () -> giveUpIfMapIsGone(zone)));
            case EVICTED ->
                zones.withId(message.getZone()).filter(zone -> !closing).ifPresent(RemoteZone::pack);
            case MOVING_ZONE -> {
                zones.withId(message.getZone()).ifPresent(zone -> zone.packed(message.getMovingZone()));
                rpc.reply(incoming, true);
            }
            case MUTE_CHANGED ->
                rpc.replyLater(
                        incoming,
                        social.muteChanged(message.getMuteChanged()).thenApply(Nodes.Reply.newBuilder()::setYes));
            case KICK -> {
                Wire.Closed why = message.getKick().getWhy();
                List<String> names = directory.kick(
                        NodeCodec.decode(message.getKick()), why.getCode(), UserMessageCodec.reasonOf(why));
                rpc.reply(incoming, Nodes.Reply.newBuilder().addAllNames(names));
            }
            case FAILED ->
                zones.withId(message.getZone())
                        .filter(zone -> zone.home() == from)
                        .ifPresent(RemoteZone::fail);
            case HOLDER_OF -> rpc.reply(incoming, NodeCodec.replyOf(directory.holderOf(message.getHolderOf())));
            case FROM_CHAT, KIND_NOT_SET -> rpc.refuse(incoming);
        }
    }

    public void gone(long node) {
        if (!ready) {
            nodeStates.remove(node);
            early.removeIf(incoming -> incoming.from() == node);
            startIfAllReported();
            return;
        }
        // Queued behind the tasks that the node's last messages have put on the loop.
        rpc.loop().execute(() -> {
            directory.gateLost(codec.gateOn(node));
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

        directory.zonesLost(lost);
    }

    /** Call once a second. Returns the problems that keep players waiting. */
    public List<HealthProblem> tick() {
        gateBroadcaster.publish(directory.describe().build());
        if (!ready) {
            return ++secondsWaiting < SECONDS_UNTIL_PROBLEM
                    ? List.of()
                    : List.of(HealthProblem.failing(
                            this,
                            "This node cannot begin as the coordinator until it has heard from " + awaitedNodes()
                                    + "."));
        }
        if (!closing) {
            directory.tick();
        }
        return zones.all().stream()
                .filter(zone -> zone.countSecondsNotRunning() >= SECONDS_UNTIL_PROBLEM)
                .map(zone -> HealthProblem.failing(
                        zone,
                        "The zone " + zone.title()
                                + " runs on no node. Check that a zone node is up, and that its game has that map."))
                .toList();
    }

    private List<String> awaitedNodes() {
        return Stream.concat(
                        rpc.members().all().stream()
                                .filter(member -> !nodeStates.containsKey(member.id()))
                                .map(member -> member.node().name()),
                        Stream.of("the chat service").filter(service -> !chatIsKnown))
                .toList();
    }

    public Stream<Wire.Welcome.Member> members() {
        return directory.members();
    }

    /** The nodes and zones, as one line of JSON. */
    public String describeCluster() {
        return new ClusterStatusJson(rpc, singletons, zones.all())
                .build(directory.playersByZone())
                .toString();
    }

    /** Stops gracefully. It first delivers its queued calls, so that no transfer and no moving zone is lost. */
    public CompletableFuture<Void> resign() {
        closing = true;
        var update = Nodes.Singleton.newBuilder().setKind(Nodes.Singleton.Kind.COORDINATOR);
        return settled(SETTLING_POLLS)
                .thenCompose(now -> tellAll(update.setPhase(Nodes.Singleton.Phase.STOPPING)))
                .thenComposeAsync(now -> settled(SETTLING_POLLS), rpc.loop())
                .thenCompose(now -> {
                    chat.close();
                    return tellAll(
                            update.setPhase(Nodes.Singleton.Phase.STOPPED).addAllChatState(social.chatServiceState()));
                });
    }

    private CompletableFuture<Void> tellAll(Nodes.Singleton.Builder update) {
        return rpc.askAll(
                        rpc.members().all().stream().map(ClusterMembers.ClusterMember::id),
                        NodeMessage.newBuilder().setSingleton(update))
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
