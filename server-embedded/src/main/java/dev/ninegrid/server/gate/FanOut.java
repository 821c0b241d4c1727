package dev.ninegrid.server.gate;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.world.FrameRate;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Delivers what zones and the directory send to this gate's connections, on the gate's thread. Each batch goes to the
 * players in its zone, and the {@link LoadShedder} learns how late it went out. The methods of
 * {@link GateLink} mean the same here, and any thread may call them.
 */
final class FanOut {
    /** For each zone. */
    private static final int MAX_WAITING_BATCHES = 2 * FrameRate.PER_SECOND;

    private final EventExecutor loop;
    private final LoadShedder loadShedder;
    private final GateConnections connections;
    private final Runnable onZoneChange;
    private final Map<Integer, Integer> waitingBatches = new ConcurrentHashMap<>();
    private final Map<Integer, ZoneViewers> viewersByZone = new HashMap<>();
    private final LongAdder heldFrames = new LongAdder();
    private final LongAdder lateSends = new LongAdder();
    private final LongAdder sentFrames = new LongAdder();
    private final LongAdder sendingNanos = new LongAdder();

    FanOut(EventExecutor loop, LoadShedder loadShedder, GateConnections connections, Runnable onZoneChange) {
        this.onZoneChange = onZoneChange;
        this.loop = loop;
        this.loadShedder = loadShedder;
        this.connections = connections;
    }

    void attach(int connectionId, int zone) {
        withPlayer(connectionId, player -> {
            remove(player);
            ZoneViewers viewers = viewersByZone.computeIfAbsent(zone, id -> new ZoneViewers(id, loop.ticker()));
            player.watch(viewers);
            onZoneChange.run();
        });
    }

    void detach(int connectionId) {
        withPlayer(connectionId, player -> {
            remove(player);
            player.resetTempo();
        });
    }

    void remove(PlayerConnection player) {
        ZoneViewers viewers = player.watch(null);
        if (viewers != null && viewers.size() == 0) {
            viewersByZone.remove(viewers.zone);
        }
    }

    void deliver(FrameBatch batch) {
        int from = batch.map().info().getZone();
        if (waitingBatches.getOrDefault(from, 0) < MAX_WAITING_BATCHES) {
            waitingBatches.merge(from, 1, Integer::sum);
            long dueNanos = loop.ticker().nanoTime() - batch.ageNanos();
            loop.execute(() -> {
                waitingBatches.computeIfPresent(from, (same, count) -> count == 1 ? null : count - 1);
                Optional.ofNullable(viewersByZone.get(from)).ifPresent(viewers -> send(batch, viewers, dueNanos));
            });
        }
    }

    private void send(FrameBatch batch, ZoneViewers viewers, long dueNanos) {
        long start = loop.ticker().nanoTime();
        if (start - dueNanos > FrameRate.PERIOD.toNanos()) {
            lateSends.increment();
        }
        heldFrames.add(viewers.send(batch, loadShedder.framesInWrite()));
        long end = loop.ticker().nanoTime();
        sentFrames.add(viewers.size());
        sendingNanos.add(end - start);
        loadShedder.recordBatch(viewers.size(), end - dueNanos, end - start);
        updateLoadLevel();
    }

    void tell(int connectionId, Wire.ServerMessage message) {
        withPlayer(connectionId, player -> player.tell(message));
    }

    void report(int connectionId, Wire.ZoneReport report) {
        withPlayer(connectionId, player -> player.report(report.toBuilder()));
    }

    /** @param connectionsByRow the ids of this gate's connections, by their index among the report's clients */
    CompletableFuture<Wire.ZoneReport> addConnectionStats(
            Wire.ZoneReport report, Map<Integer, Integer> connectionsByRow) {
        return CompletableFuture.supplyAsync(
                () -> {
                    Wire.ZoneReport.Builder whole = report.toBuilder();
                    connectionsByRow.forEach((row, id) ->
                            connections.at(id).ifPresent(player -> player.describeLink(whole.getClientsBuilder(row))));
                    return whole.build();
                },
                loop);
    }

    void trace(int connectionId, Wire.ClickTrace trace, long arrivedNanos) {
        withPlayer(
                connectionId,
                player -> player.tell(Wire.ServerMessage.newBuilder()
                        .setClickTrace(trace.toBuilder()
                                .setWhole(Journal.shortMicros(loop.ticker().nanoTime() - arrivedNanos)))
                        .build()));
    }

    void dropConnection(int connectionId) {
        withPlayer(connectionId, player -> player.peer().drop());
    }

    private void withPlayer(int connectionId, Consumer<PlayerConnection> task) {
        loop.execute(() -> connections.at(connectionId).ifPresent(task));
    }

    /** Also called between frames, since with no players left no frame would come to lower the level. */
    void updateLoadLevel() {
        loadShedder.updateIfDue(loop.ticker().nanoTime(), connections.size());
    }

    long sentFrames() {
        return sentFrames.sum();
    }

    Duration sendingTime() {
        return Duration.ofNanos(sendingNanos.sum());
    }

    long lateSends() {
        return lateSends.sum();
    }

    long heldFrames() {
        return heldFrames.sum();
    }
}
