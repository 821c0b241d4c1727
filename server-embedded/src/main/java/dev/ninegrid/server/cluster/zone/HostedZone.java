package dev.ninegrid.server.cluster.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.saving.SqlWorldStore;
import dev.ninegrid.server.zone.ZoneRunner;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.server.zone.state.PlayerTransferCodec;
import dev.ninegrid.text.UserMessage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One zone that runs on this node. It relays the zone's calls to the coordinator, and moves the zone away when the node
 * drains. It also keeps the sessions of the zone's players, from which a new coordinator rebuilds the directory.
 */
final class HostedZone implements DirectoryLink {
    final int id;
    final ZoneRunner runner;

    /** Completes when the zone no longer runs here and its players are saved. */
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    private final Executor loop;
    private final SqlWorldStore sqlStore;
    private final CoordinatorLink coordinator;
    private final NodeCodec codec;
    private final int instance;
    private final String key;
    private final Map<String, SessionState> sessions = new LinkedHashMap<>();
    private String map;
    private boolean packing;
    private boolean sent;
    private boolean closing;

    /** The game version must contain the zone's map. */
    HostedZone(
            int id,
            Nodes.ToZoneNode.Open order,
            GameVersion gameVersion,
            Executor loop,
            ZoneHostDependencies dependencies,
            CoordinatorLink coordinator,
            NodeCodec codec) {
        this.id = id;
        this.coordinator = coordinator;
        this.loop = loop;
        sqlStore = dependencies.sqlStore();
        this.codec = codec;
        map = order.getMap();
        instance = order.getInstance();
        key = order.getKey();
        Nodes.MovingZone movingZone = order.getMovingZone();
        movingZone.getSessionsList().stream()
                .map(codec::decode)
                .forEach(session -> sessions.put(session.identity().key(), session));
        Map<String, ZoneMessage.Join> joins = sessions.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, session -> session.getValue().join()));
        var site = new ZoneSimulation.ZoneSpec(
                id, instance, key, gameVersion, gameVersion.map(map).orElseThrow(), order.getSeed(), this);
        runner = dependencies
                .starter()
                .start(
                        inbox -> new ZoneSimulation(site, dependencies.zones(), inbox),
                        order.hasMovingZone()
                                ? zone -> zone.restore(movingZone.getState(), joins)
                                : ZoneSimulation::start);
        sessions.values().forEach(session -> session.debug().ifPresent(runner::send));
        var unused = runner.failure()
                .thenRun(() -> coordinator.whenSavedAndConnected(() -> {
                    coordinator.send(aboutThisZone().setFailed(true));
                    ended.complete(null);
                }));
    }

    void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        sessions.put(join.identity().key(), new SessionState(join));
        runner.admit(join, transfer);
    }

    /** Passes on a message that has come through the coordinator. */
    void take(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join join) {
            Optional.ofNullable(sessions.get(join.identity().key())).ifPresent(session -> session.apply(join));
        } else if (!(message instanceof ZoneMessage.Inputs || message instanceof ZoneMessage.Order)) {
            sessions.values().stream()
                    .filter(session -> session.connection().equals(message.connection()))
                    .forEach(session -> session.apply(message));
        }
        runner.send(message);
    }

    void change(GameVersion before, GameVersion next) {
        map = next.nameOf(map, before);
        runner.reload(next, map);
    }

    Nodes.NodeState.Zone state() {
        return Nodes.NodeState.Zone.newBuilder()
                .setId(id)
                .setMap(map)
                .setInstance(instance)
                .setKey(key)
                .addAllSessions(encodeSessions())
                .setPacking(packing)
                .build();
    }

    private List<Nodes.Session> encodeSessions() {
        return sessions.values().stream().map(codec::encode).toList();
    }

    private Nodes.ToCoordinator.Builder aboutThisZone() {
        return Nodes.ToCoordinator.newBuilder().setZone(id);
    }

    boolean isOnItsWayOut() {
        return packing || closing;
    }

    void askToMove() {
        coordinator.send(aboutThisZone().setEvicted(true));
    }

    void pack() {
        if (isOnItsWayOut()) {
            return;
        }
        packing = true;
        runner.execute(zone -> zone.migrateOut(state -> coordinator.whenSavedAndConnected(() -> {
            var movingZone = Nodes.MovingZone.newBuilder().setState(state).addAllSessions(encodeSessions());
            var unused = coordinator
                    .ask(aboutThisZone().setMovingZone(movingZone))
                    .whenComplete((taken, failure) -> ended.complete(null));
            sent = true;
        })));
    }

    /** Whether its snapshot has been sent. It must then not be reported to a new coordinator. */
    boolean hasBeenSent() {
        return sent;
    }

    /** Stops the zone as a stopping server would, for when there is no node to move it to. */
    void close() {
        closing = true;
        runner.execute(zone -> {
            var unused = zone.stop(false)
                    .thenCompose(stopped -> sqlStore.whenWritten())
                    .thenRunAsync(() -> ended.complete(null), loop);
        });
    }

    @Override
    public void playerLeft(Identity player, ConnectionRef connection, Code code, UserMessage reason) {
        reportDeparture(
                player,
                player.hasAccount(),
                () -> aboutThisZone()
                        .setPlayerLeft(Nodes.ToCoordinator.PlayerLeft.newBuilder()
                                .setPlayer(NodeCodec.encode(player))
                                .setConnection(codec.encode(connection))
                                .setWhy(NodeCodec.closed(code, reason))));
    }

    @Override
    public void transfer(Identity player, PlayerTransfer transfer) {
        // A guest is not saved, but the player whose items they carry is. If this node crashed before that save, the
        // items would exist on both nodes.
        PlayerTransfer.CarriedState carried = transfer.carried();
        reportDeparture(
                player,
                player.hasAccount() || (carried != null && carried.hasPossessions()),
                () -> aboutThisZone()
                        .setTransfer(Nodes.ToCoordinator.Transfer.newBuilder()
                                .setPlayer(NodeCodec.encode(player))
                                .setPlayerTransfer(PlayerTransferCodec.encode(transfer))));
    }

    private void reportDeparture(Identity player, boolean awaitsSave, Supplier<Nodes.ToCoordinator.Builder> report) {
        Runnable tell = () -> {
            sessions.remove(player.key());
            coordinator.send(report.get());
        };
        if (awaitsSave) {
            coordinator.whenSavedAndConnected(tell);
        } else {
            coordinator.whenConnected(tell);
        }
    }

    @Override
    public void setHidden(Identity player, boolean hidden) {
        coordinator.whenConnected(() -> {
            Optional.ofNullable(sessions.get(player.key())).ifPresent(session -> session.setHidden(hidden));
            coordinator.send(aboutThisZone()
                    .setHidden(Nodes.ToCoordinator.Hidden.newBuilder()
                            .setPlayer(NodeCodec.encode(player))
                            .setHidden(hidden)));
        });
    }

    @Override
    public void announceTradeRequest(String from, String to) {
        coordinator.whenConnected(() -> coordinator.send(aboutThisZone()
                .setTradeRequest(Nodes.ToCoordinator.TradeRequest.newBuilder()
                        .setFrom(from)
                        .setTo(to))));
    }

    @Override
    public void announceMail(String player) {
        coordinator.whenConnected(() -> coordinator.send(aboutThisZone().setAnnounceMail(player)));
    }

    @Override
    public CompletableFuture<Boolean> deliverToGuest(String player, String body) {
        return askCoordinator(aboutThisZone()
                        .setDeliver(Nodes.ToCoordinator.Deliver.newBuilder()
                                .setPlayer(player)
                                .setBody(body)))
                .thenApply(Nodes.Reply::getYes);
    }

    @Override
    public CompletableFuture<List<Rank>> ranking(String attribute) {
        return askCoordinator(aboutThisZone().setRanking(attribute)).thenApply(NodeCodec::ranksIn);
    }

    private CompletableFuture<Nodes.Reply> askCoordinator(Nodes.ToCoordinator.Builder request) {
        var connected = new CompletableFuture<Void>();
        coordinator.whenConnected(() -> connected.complete(null));
        return connected.thenComposeAsync(now -> coordinator.ask(request), loop);
    }
}
