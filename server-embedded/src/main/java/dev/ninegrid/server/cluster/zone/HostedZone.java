package dev.ninegrid.server.cluster.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.Topology;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One zone that runs on this node: who is in it as far as the head knows, and its way out when the node is drained. */
final class HostedZone implements DirectoryLink {
    final int id;
    final ZoneRunner runner;

    /** Completes when it runs here no more, and its players are saved. */
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    private final Executor loop;
    private final SqlWorldStore sqlStore;
    private final CoordinatorLink head;
    private final NodeCodec codec;
    private final int instance;
    private final String key;
    private final Map<String, SessionState> residents = new LinkedHashMap<>();
    private String map;
    private boolean packing;
    private boolean sent;
    private boolean closing;

    /** The edition must have its map. */
    HostedZone(
            int id,
            Nodes.ToHost.Open order,
            GameVersion gameVersion,
            Topology.TopologyParts parts,
            CoordinatorLink head,
            NodeCodec codec) {
        this.id = id;
        this.head = head;
        loop = parts.loop();
        sqlStore = parts.sqlStore();
        this.codec = codec;
        map = order.getMap();
        instance = order.getInstance();
        key = order.getKey();
        Nodes.Parcel parcel = order.getParcel();
        parcel.getResidentsList().stream()
                .map(codec::decode)
                .forEach(session -> residents.put(session.identity().key(), session));
        Map<String, ZoneMessage.Join> joins = residents.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, resident -> resident.getValue().join()));
        var random = new SplittableRandom(order.hasParcel() ? parcel.getState().getSeed() : order.getSeed());
        var site = new ZoneSimulation.ZoneSpec(
                id, instance, key, gameVersion, gameVersion.map(map).orElseThrow(), random, this);
        runner = parts.starter()
                .start(
                        inbox -> new ZoneSimulation(site, parts.zones(), inbox),
                        order.hasParcel() ? zone -> zone.restore(parcel.getState(), joins) : ZoneSimulation::start);
        residents.values().forEach(session -> session.debug().ifPresent(runner::send));
        var unused = runner.failure()
                .thenRun(() -> head.whenSavedAndConnected(() -> {
                    head.send(news().setFailed(true));
                    ended.complete(null);
                }));
    }

    void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        residents.put(join.identity().key(), new SessionState(join));
        runner.admit(join, transfer);
    }

    /** From the head. */
    void take(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join join) {
            Optional.ofNullable(residents.get(join.identity().key())).ifPresent(session -> session.apply(join));
        } else if (!(message instanceof ZoneMessage.Inputs || message instanceof ZoneMessage.Order)) {
            residents.values().stream()
                    .filter(session -> session.connection().equals(message.connection()))
                    .forEach(session -> session.apply(message));
        }
        runner.send(message);
    }

    void change(GameVersion before, GameVersion next) {
        map = next.nameOf(map, before);
        runner.reload(next, map);
    }

    Nodes.Survey.Zone survey() {
        return Nodes.Survey.Zone.newBuilder()
                .setId(id)
                .setMap(map)
                .setInstance(instance)
                .setKey(key)
                .addAllResidents(encodeResidents())
                .setPacking(packing)
                .build();
    }

    private List<Nodes.Wishes> encodeResidents() {
        return residents.values().stream().map(codec::encode).toList();
    }

    private Nodes.ToHead.Builder news() {
        return Nodes.ToHead.newBuilder().setZone(id);
    }

    boolean isOnItsWayOut() {
        return packing || closing;
    }

    void askToMove() {
        head.send(news().setEvicted(true));
    }

    void pack() {
        if (isOnItsWayOut()) {
            return;
        }
        packing = true;
        runner.execute(zone -> zone.migrateOut(state -> head.whenSavedAndConnected(() -> {
            var parcel = Nodes.Parcel.newBuilder().setState(state).addAllResidents(encodeResidents());
            var unused = head.ask(news().setParcel(parcel)).whenComplete((taken, failure) -> ended.complete(null));
            sent = true;
        })));
    }

    /** Whether its parcel has gone, so that no later head must hear of it. */
    boolean hasBeenSent() {
        return sent;
    }

    /** With nowhere to move to, it ends as on a server that stops. */
    void close() {
        closing = true;
        runner.execute(zone -> {
            var unused = zone.stop(false)
                    .thenCompose(stopped -> sqlStore.whenWritten())
                    .thenRunAsync(() -> ended.complete(null), loop);
        });
    }

    @Override
    public void playerLeft(Identity player, ConnectionRef connection, Code code, String reason) {
        partWith(
                player,
                () -> news().setGone(Nodes.ToHead.Gone.newBuilder()
                        .setPlayer(NodeCodec.encode(player))
                        .setSeat(codec.encode(connection))
                        .setWhy(NodeCodec.closed(code, reason))));
    }

    @Override
    public void transfer(Identity player, PlayerTransfer transfer) {
        partWith(
                player,
                () -> news().setTravel(Nodes.ToHead.Travel.newBuilder()
                        .setPlayer(NodeCodec.encode(player))
                        .setTraveller(PlayerTransferCodec.encode(transfer))));
    }

    private void partWith(Identity player, Supplier<Nodes.ToHead.Builder> farewell) {
        Runnable tell = () -> {
            residents.remove(player.key());
            head.send(farewell.get());
        };
        if (player.hasAccount()) {
            head.whenSavedAndConnected(tell);
        } else {
            head.whenConnected(tell);
        }
    }

    @Override
    public void announceMail(String player) {
        head.whenConnected(() -> head.send(news().setAnnounceMail(player)));
    }

    @Override
    public CompletableFuture<Boolean> deliverToGuest(String player, String body) {
        return askHead(news().setDeliver(Nodes.ToHead.Deliver.newBuilder()
                        .setPlayer(player)
                        .setBody(body)))
                .thenApply(Nodes.Reply::getYes);
    }

    @Override
    public CompletableFuture<List<Rank>> ranking(String attribute) {
        return askHead(news().setRanking(attribute)).thenApply(NodeCodec::ranksIn);
    }

    private CompletableFuture<Nodes.Reply> askHead(Nodes.ToHead.Builder question) {
        var heard = new CompletableFuture<Void>();
        head.whenConnected(() -> heard.complete(null));
        return heard.thenComposeAsync(now -> head.ask(question), loop);
    }
}
