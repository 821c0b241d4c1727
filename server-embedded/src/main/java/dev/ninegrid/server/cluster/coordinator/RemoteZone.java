package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.server.zone.state.PlayerTransferCodec;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.LinkableItem;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The coordinator's handle on a zone on some node. Calls are queued until the zone has opened, and while it moves. */
final class RemoteZone implements ZoneHandle {
    private static final Duration PLACEMENT_RETRY_DELAY = Duration.ofMillis(250);

    final int id;
    final Nodes.ToZoneNode.Open.Builder order;

    private final NodeRpc rpc;
    private final NodeCodec codec;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private ZonePhase phase = ZonePhase.PLACING;
    private int secondsNotRunning;
    private long home = NodeInfo.NONE;
    private int placementAttempts;
    private boolean retryScheduled;

    enum ZonePhase {
        PLACING,
        OPENING,
        RUNNING,
        PACKING,
        ENDED
    }

    RemoteZone(int id, Nodes.ToZoneNode.Open.Builder order, NodeRpc rpc, NodeCodec codec) {
        this.id = id;
        this.order = order;
        this.rpc = rpc;
        this.codec = codec;
    }

    ZonePhase phase() {
        return phase;
    }

    long home() {
        return home;
    }

    String title() {
        return PublishedMap.titleOf(order.getMap(), order.getInstance());
    }

    /**
     * Asks sharding to place the zone. The request goes through a zone node, since a draining node cannot use sharding.
     */
    void requestPlacement() {
        if (phase != ZonePhase.PLACING) {
            return;
        }
        List<ClusterMembers.ClusterMember> hosts = rpc.members().availableZoneNodes();
        if (!hosts.isEmpty()) {
            rpc.send(
                    hosts.get(Math.floorMod(placementAttempts++, hosts.size())).id(),
                    NodeMessage.newBuilder().setPlaceZone(id));
        }
        if (!retryScheduled) {
            retryScheduled = true;
            rpc.after(PLACEMENT_RETRY_DELAY, () -> {
                retryScheduled = false;
                requestPlacement();
            });
        }
    }

    /** @param onRefusal runs if the node refuses the zone, before placement is tried again */
    void foundOn(long node, Runnable onRefusal) {
        if (phase != ZonePhase.PLACING) {
            return;
        }
        phase = ZonePhase.OPENING;
        home = node;
        var unused = rpc.askWithoutTimeout(home, envelope(message -> message.setOpen(order)))
                .thenApply(Nodes.Reply::getYes)
                // A node that does not know the coordinator yet refuses. One that has left is handled as a lost zone.
                .exceptionally(refused -> false)
                .thenAccept(opened -> {
                    if (phase == ZonePhase.OPENING && opened) {
                        order.clearMovingZone();
                        enter(ZonePhase.RUNNING);
                    } else if (phase == ZonePhase.OPENING && rpc.members().has(node)) {
                        phase = ZonePhase.PLACING;
                        home = NodeInfo.NONE;
                        rpc.after(PLACEMENT_RETRY_DELAY, this::requestPlacement);
                        onRefusal.run();
                    }
                });
    }

    void adoptOn(long node, boolean packing) {
        home = node;
        phase = packing ? ZonePhase.PACKING : ZonePhase.RUNNING;
    }

    void pack() {
        if (phase == ZonePhase.RUNNING) {
            tell(message -> message.setPack(true));
            phase = ZonePhase.PACKING;
        }
    }

    void packed(Nodes.MovingZone movingZone) {
        order.setMovingZone(movingZone);
        phase = ZonePhase.PLACING;
        home = NodeInfo.NONE;
        requestPlacement();
    }

    /** Marks the zone as ended. Queued calls are dropped, and queued requests fail. */
    void end() {
        home = NodeInfo.NONE;
        enter(ZonePhase.ENDED);
    }

    /** Its node has reported that the zone has crashed or been abandoned as stuck. */
    void fail() {
        end();
        failure.complete(null);
    }

    /** Call once a second. Returns how many seconds the zone has been opening or moving. */
    int countSecondsNotRunning() {
        secondsNotRunning = phase == ZonePhase.RUNNING ? 0 : secondsNotRunning + 1;
        return secondsNotRunning;
    }

    private void enter(ZonePhase next) {
        phase = next;
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    private void whenRunning(Runnable call) {
        if (phase == ZonePhase.RUNNING || phase == ZonePhase.ENDED) {
            call.run();
        } else {
            waiting.add(call);
        }
    }

    private NodeMessage.Builder envelope(UnaryOperator<Nodes.ToZoneNode.Builder> content) {
        return NodeMessage.newBuilder()
                .setToZoneNode(content.apply(Nodes.ToZoneNode.newBuilder().setZone(id)));
    }

    private void tell(UnaryOperator<Nodes.ToZoneNode.Builder> content) {
        whenRunning(() -> rpc.send(home, envelope(content)));
    }

    private CompletableFuture<Nodes.Reply> ask(UnaryOperator<Nodes.ToZoneNode.Builder> content) {
        var running = new CompletableFuture<Void>();
        CompletableFuture<Nodes.Reply> reply =
                running.thenCompose(now -> rpc.askWithoutTimeout(home, envelope(content)));
        whenRunning(() -> running.complete(null));
        return reply;
    }

    @Override
    public void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        tell(message -> message.setAdmit(Nodes.ToZoneNode.Admit.newBuilder()
                .setJoin(codec.encodeJoin(join))
                .setPlayerTransfer(PlayerTransferCodec.encode(transfer))));
    }

    @Override
    public void send(ZoneMessage request) {
        if (phase == ZonePhase.RUNNING
                || !(request instanceof ZoneMessage.Order || request instanceof ZoneMessage.Inputs)) {
            tell(message -> message.setRequest(codec.encode(request)));
        } else {
            request.reject(UserMessage.of("The zone is on its way to another node. Try again in a moment."));
        }
    }

    @Override
    public CompletableFuture<Optional<List<LinkableItem>>> itemsOf(Identity player) {
        return ask(message -> message.setItemsOf(NodeCodec.encode(player)))
                .thenApply(reply -> reply.getYes()
                        ? Optional.of(reply.getItemsList().stream()
                                .map(item -> new LinkableItem(item.getName(), item.getDescription()))
                                .toList())
                        : Optional.empty());
    }

    @Override
    public CompletableFuture<Optional<Boolean>> deliver(Identity player, String body) {
        return ask(message -> message.setDeliver(Nodes.ToZoneNode.Deliver.newBuilder()
                        .setPlayer(NodeCodec.encode(player))
                        .setBody(body)))
                .thenApply(RemoteZone::flagIn);
    }

    @Override
    public CompletableFuture<Optional<Boolean>> reportHidden(Identity player) {
        return ask(message -> message.setReportHidden(NodeCodec.encode(player))).thenApply(RemoteZone::flagIn);
    }

    private static Optional<Boolean> flagIn(Nodes.Reply reply) {
        return reply.getYes() ? Optional.of(reply.getCount() > 0) : Optional.empty();
    }

    @Override
    public void announceMail(Identity player) {
        tell(message -> message.setAnnounceMail(NodeCodec.encode(player)));
    }

    @Override
    public void setParty(Identity player, String party) {
        tell(message -> message.setParty(Nodes.ToZoneNode.Party.newBuilder()
                .setPlayer(NodeCodec.encode(player))
                .setId(party)));
    }

    @Override
    public void setPartyRoster(Identity player, Wire.Party roster) {
        tell(message -> message.setPartyRoster(Nodes.ToZoneNode.PartyRoster.newBuilder()
                .setPlayer(NodeCodec.encode(player))
                .setRoster(roster)));
    }

    @Override
    public CompletableFuture<List<Rank>> ranksBy(String attribute) {
        return ask(message -> message.setRanksBy(attribute)).thenApply(NodeCodec::ranksIn);
    }

    @Override
    public CompletableFuture<Integer> countPlayers() {
        return ask(message -> message.setCountPlayers(true)).thenApply(Nodes.Reply::getCount);
    }

    @Override
    public boolean isStalled() {
        return rpc.members()
                .withId(home)
                .filter(node -> node.status().getStalledZonesList().contains(id))
                .isPresent();
    }

    @Override
    public CompletableFuture<Void> failure() {
        return failure;
    }

    @Override
    public void reload(GameVersion gameVersion, String map) {
        // The zone's node reloads the game from its own files.
        order.setMap(map);
    }

    @Override
    public void retire() {
        tell(message -> message.setRetire(true));
        whenRunning(this::end);
    }
}
