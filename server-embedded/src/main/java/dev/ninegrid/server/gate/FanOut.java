package dev.ninegrid.server.gate;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import io.netty.util.concurrent.EventExecutor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Delivers what zones and the directory send to this gate's connections, on the gate's thread. Each batch goes to the
 * players in its zone, and the {@link LoadShedder} learns how late it went out.
 */
public final class FanOut implements GateLink {
    /** For each zone. */
    private static final int MAX_WAITING_BATCHES = 2 * FrameRate.PER_SECOND;

    private final EventExecutor loop;
    private final FileService files;
    private final LoadShedder loadShedder;
    private final GateConnections connections;
    private final Runnable onZoneChange;
    private final Map<Integer, Integer> waitingBatches = new ConcurrentHashMap<>();
    private final Map<Integer, ZoneViewers> viewersByZone = new HashMap<>();
    private final LongAdder heldFrames = new LongAdder();
    private final LongAdder lateSends = new LongAdder();

    FanOut(
            EventExecutor loop,
            FileService files,
            LoadShedder loadShedder,
            GateConnections connections,
            Runnable onZoneChange) {
        this.onZoneChange = onZoneChange;
        this.loop = loop;
        this.files = files;
        this.loadShedder = loadShedder;
        this.connections = connections;
    }

    @Override
    public void attach(int connectionId, int zone) {
        withPlayer(connectionId, player -> {
            remove(player);
            ZoneViewers viewers = viewersByZone.computeIfAbsent(zone, id -> new ZoneViewers(id, loop.ticker()));
            viewers.players.put(player, player);
            player.watch(viewers);
            onZoneChange.run();
        });
    }

    @Override
    public void detach(int connectionId) {
        withPlayer(connectionId, player -> {
            remove(player);
            player.resetTempo();
        });
    }

    void remove(PlayerConnection player) {
        ZoneViewers viewers = player.watch(null);
        if (viewers != null && viewers.players.remove(player) != null && viewers.players.size() == 0) {
            viewersByZone.remove(viewers.zone);
        }
    }

    @Override
    public void deliver(FrameBatch batch) {
        int from = batch.map().info().getZone();
        if (waitingBatches.getOrDefault(from, 0) < MAX_WAITING_BATCHES) {
            waitingBatches.merge(from, 1, Integer::sum);
            long dueNanos = loop.ticker().nanoTime() - batch.ageNanos();
            loop.execute(() -> {
                waitingBatches.computeIfPresent(from, (same, count) -> count == 1 ? null : count - 1);
                files.offer(batch.map());
                Optional.ofNullable(viewersByZone.get(from)).ifPresent(viewers -> send(batch, viewers, dueNanos));
                files.afterFrame();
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
        loadShedder.recordBatch(viewers.players.size(), end - dueNanos, end - start);
        updateLoadLevel();
    }

    @Override
    public void release(int connectionId, Code code, UserMessage reason) {
        loop.execute(() -> connections.release(connectionId, code, reason));
    }

    @Override
    public void tell(int connectionId, Wire.ServerMessage message) {
        withPlayer(connectionId, player -> player.tell(message));
    }

    @Override
    public void report(int connectionId, Wire.ZoneReport report, List<ConnectionRef> clients) {
        withPlayer(connectionId, player -> player.report(addConnectionStats(report, clients)));
    }

    /** Adds the statistics of this gate's own connections to a zone report. Call on the gate's thread. */
    public Wire.ZoneReport.Builder addConnectionStats(Wire.ZoneReport report, List<ConnectionRef> clients) {
        Wire.ZoneReport.Builder whole = report.toBuilder();
        for (int index = 0; index < clients.size(); index++) {
            Wire.ZoneReport.Client.Builder client = whole.getClientsBuilder(index);
            if (clients.get(index).gate().equals(this)) {
                connections.at(clients.get(index).id()).ifPresent(other -> other.describeLink(client));
            }
        }
        return whole;
    }

    @Override
    public void trace(int connectionId, Wire.ClickTrace trace, long arrivedNanos) {
        withPlayer(
                connectionId,
                player -> player.tell(Wire.ServerMessage.newBuilder()
                        .setClickTrace(trace.toBuilder()
                                .setWhole(Journal.shortMicros(loop.ticker().nanoTime() - arrivedNanos)))
                        .build()));
    }

    @Override
    public void dropConnection(int connectionId) {
        withPlayer(connectionId, player -> player.peer().drop());
    }

    private void withPlayer(int connectionId, Consumer<PlayerConnection> task) {
        loop.execute(() -> connections.at(connectionId).ifPresent(task));
    }

    /** Also called between frames, since with no players left no frame would come to lower the level. */
    void updateLoadLevel() {
        loadShedder.updateIfDue(loop.ticker().nanoTime(), connections.size() - connections.away());
    }

    long lateSends() {
        return lateSends.sum();
    }

    long heldFrames() {
        return heldFrames.sum();
    }
}
