package dev.ninegrid.server.cluster.zone;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.ReceivedMessage;
import dev.ninegrid.server.cluster.RemoteGate;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.zone.state.PlayerTransferCodec;
import dev.ninegrid.world.LinkableItem;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The zone role of a node: it runs the zones that sharding has placed here, as the coordinator orders. */
public final class ZoneNode {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneNode.class);
    private static final Duration ACK_DELAY = Duration.ofMillis(200);
    private static final int MAX_EARLY = 100_000;

    /** A zone that no coordinator has moved within this time is closed. */
    private static final int SECONDS_TO_MOVE = 15;

    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final ZoneHostDependencies dependencies;
    private final CoordinatorLink coordinator;
    private final NodeCodec codec;
    private final Map<Integer, HostedZone> zones = new LinkedHashMap<>();
    private final Set<HostedZone> evicted = new LinkedHashSet<>();
    private final Set<String> missingMaps = new HashSet<>();

    /** Messages for zones that are still moving to this node. */
    private final Deque<EarlyMessage> early = new ArrayDeque<>();

    private final Map<Long, Nodes.ToGate.Ack.Builder> pendingAcks = new HashMap<>();
    private GameVersion gameVersion;
    private boolean draining;
    private int secondsEvicted;

    private record EarlyMessage(Nodes.ToZone message, long arrivedNanos) {}

    public ZoneNode(
            NodeRpc rpc, ClusterSingletons singletons, ZoneHostDependencies dependencies, GameVersion gameVersion) {
        this.rpc = rpc;
        this.singletons = singletons;
        this.dependencies = dependencies;
        this.gameVersion = gameVersion;
        coordinator = new CoordinatorLink(rpc, singletons, dependencies.sqlStore());
        codec = NodeCodec.remote(node -> node == NodeInfo.NONE ? new NoOpGateLink() : new RemoteGate(node, rpc));
    }

    public void play(GameVersion next) {
        zones.values().forEach(zone -> zone.change(gameVersion, next));
        gameVersion = next;
    }

    public void receive(ReceivedMessage incoming) {
        Nodes.ToZoneNode message = incoming.envelope().getToZoneNode();
        HostedZone zone = zones.get(message.getZone());
        if (incoming.from() == singletons.coordinatorNode() && message.hasOpen()) {
            rpc.reply(incoming, open(message.getZone(), message.getOpen()));
        } else if (incoming.from() == singletons.coordinatorNode() && zone != null) {
            execute(incoming, message, zone);
        } else {
            LOG.warn(
                    "{} from {} is turned down, since {}",
                    message.getKindCase(),
                    rpc.members().nameOf(incoming.from()),
                    incoming.from() == singletons.coordinatorNode()
                            ? "its zone does not run here"
                            : "that node is not the coordinator");
            rpc.refuse(incoming);
        }
    }

    private boolean open(int id, Nodes.ToZoneNode.Open order) {
        if (gameVersion.map(order.getMap()).isEmpty()) {
            if (missingMaps.add(order.getMap())) {
                LOG.error(
                        "This node's game lacks the map '{}'. Give all realm and zone nodes the same game.",
                        order.getMap());
            }
            return false;
        }
        if (draining) {
            return false;
        }
        var zone = new HostedZone(id, order, gameVersion, rpc.loop(), dependencies, coordinator, codec);
        zones.put(id, zone);
        var unused = zone.ended.thenRun(() -> {
            zones.remove(id);
            evicted.remove(zone);
            zone.runner.retire();
        });
        LOG.info(
                "The zone {} {} here",
                PublishedMap.titleOf(order.getMap(), order.getInstance()),
                order.hasMovingZone() ? "has moved" : "runs");
        List<EarlyMessage> waiting = List.copyOf(early);
        early.clear();
        waiting.forEach(this::pass);
        return true;
    }

    private void execute(ReceivedMessage incoming, Nodes.ToZoneNode message, HostedZone zone) {
        switch (message.getKindCase()) {
            case ADMIT ->
                zone.admit(
                        codec.decode(message.getAdmit().getJoin()),
                        PlayerTransferCodec.decode(message.getAdmit().getPlayerTransfer()));
            case REQUEST ->
                codec.decode(message.getRequest(), incoming.arrivedNanos()).ifPresent(zone::take);
            case ITEMS_OF ->
                answer(
                        incoming,
                        zone.runner
                                .itemsOf(NodeCodec.decode(message.getItemsOf()))
                                .thenApply(ZoneNode::replyOf));
            case DELIVER -> {
                Nodes.ToZoneNode.Deliver queued = message.getDeliver();
                answer(
                        incoming,
                        zone.runner
                                .deliver(NodeCodec.decode(queued.getPlayer()), queued.getBody())
                                .thenApply(ZoneNode::replyOfFlag));
            }
            case REPORT_HIDDEN ->
                answer(
                        incoming,
                        zone.runner
                                .reportHidden(NodeCodec.decode(message.getReportHidden()))
                                .thenApply(ZoneNode::replyOfFlag));
            case RANKS_BY ->
                rpc.replyLater(
                        incoming, zone.runner.ranksBy(message.getRanksBy()).thenApply(NodeCodec::replyOf));
            case COUNT_PLAYERS -> {
                if (zone.isOnItsWayOut()) {
                    rpc.refuse(incoming);
                } else {
                    answer(incoming, zone.runner.countPlayers().thenApply(Nodes.Reply.newBuilder()::setCount));
                }
            }
            case ANNOUNCE_MAIL -> zone.runner.announceMail(NodeCodec.decode(message.getAnnounceMail()));
            case PARTY_ROSTER ->
                zone.runner.setPartyRoster(
                        NodeCodec.decode(message.getPartyRoster().getPlayer()),
                        message.getPartyRoster().getRoster());
            case PARTY ->
                zone.runner.setParty(
                        NodeCodec.decode(message.getParty().getPlayer()),
                        message.getParty().getId());
            case RETIRE -> zone.ended.complete(null);
            case PACK -> zone.pack();
            case OPEN, KIND_NOT_SET -> rpc.refuse(incoming);
        }
    }

    private static Nodes.Reply.Builder replyOfFlag(Optional<Boolean> flag) {
        return Nodes.Reply.newBuilder().setYes(flag.isPresent()).setCount(flag.orElse(false) ? 1 : 0);
    }

    private static Nodes.Reply.Builder replyOf(Optional<List<LinkableItem>> items) {
        var reply = Nodes.Reply.newBuilder().setYes(items.isPresent());
        items.orElse(List.of())
                .forEach(item -> reply.addItemsBuilder().setName(item.name()).setDescription(item.description()));
        return reply;
    }

    /** Delays a "not here" reply, so that it cannot overtake the message that says where the player has gone. */
    private void answer(ReceivedMessage request, CompletableFuture<Nodes.Reply.Builder> reply) {
        var unused = reply.whenComplete((given, failure) -> {
            if (failure != null) {
                rpc.refuse(request);
            } else if (given.getYes()) {
                rpc.reply(request, given);
            } else {
                coordinator.whenSavedAndConnected(() -> rpc.reply(request, given));
            }
        });
    }

    public void receive(Nodes.ToZone message) {
        if (message.getRequestsCount() > 0) {
            pass(new EarlyMessage(message, rpc.now()));
        } else if (!draining) {
            rpc.send(
                    message.getSender(),
                    NodeRpc.envelope(Nodes.ToCoordinator.newBuilder()
                            .setZone(message.getZone())
                            .setFound(true)));
        }
    }

    private void pass(EarlyMessage queued) {
        Nodes.ToZone message = queued.message();
        HostedZone zone = zones.get(message.getZone());
        if (zone == null) {
            if (early.size() < MAX_EARLY) {
                early.add(queued);
            }
            return;
        }
        message.getRequestsList()
                .forEach(request -> codec.decode(request, queued.arrivedNanos()).ifPresent(zone.runner::send));
        if (pendingAcks.isEmpty()) {
            rpc.after(ACK_DELAY, this::sendAcks);
        }
        pendingAcks
                .computeIfAbsent(message.getSender(), gate -> Nodes.ToGate.Ack.newBuilder())
                .addNumbers(message.getNumber());
    }

    private void sendAcks() {
        pendingAcks.forEach((gate, numbers) ->
                rpc.send(gate, NodeRpc.envelope(Nodes.ToGate.newBuilder().setAck(numbers))));
        pendingAcks.clear();
    }

    public List<Nodes.NodeState.Zone> state() {
        return zones.values().stream()
                .filter(zone -> !zone.hasBeenSent())
                .map(HostedZone::state)
                .toList();
    }

    public List<Integer> stalledZones() {
        return zones.values().stream()
                .filter(zone -> zone.runner.isStalled())
                .map(zone -> zone.id)
                .toList();
    }

    public void pause() {
        coordinator.pause();
    }

    /** Call when a new coordinator has been sent this node's state. */
    public void resume() {
        coordinator.resume();
        moveEvicted();
    }

    public void drain() {
        draining = true;
    }

    public CompletableFuture<Void> vacate(int slot) {
        draining = true;
        List<HostedZone> there = zones.values().stream()
                .filter(zone -> ClusterTransport.slotOf(zone.id) == slot)
                .toList();
        evicted.addAll(there);
        moveEvicted();
        return CompletableFuture.allOf(there.stream().map(zone -> zone.ended).toArray(CompletableFuture<?>[]::new));
    }

    private void moveEvicted() {
        boolean canMove = secondsEvicted < SECONDS_TO_MOVE
                && rpc.members().of(NodeRole.ZONE).stream()
                        .anyMatch(host ->
                                host.id() != rpc.self() && !host.status().getDraining());
        evicted.stream()
                .filter(zone -> !zone.isOnItsWayOut())
                .forEach(canMove ? HostedZone::askToMove : HostedZone::close);
    }

    /** Call once a second. */
    public void tick() {
        early.removeIf(queued -> rpc.now() - queued.arrivedNanos()
                > ClusterTransport.ZONE_MESSAGE_TIMEOUT
                        .minus(ClusterMembers.STATUS_PERIOD)
                        .toNanos());

        if (!evicted.isEmpty()) {
            secondsEvicted++;
            moveEvicted();
        }
    }
}
