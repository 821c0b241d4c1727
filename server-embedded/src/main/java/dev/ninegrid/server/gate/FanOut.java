package dev.ninegrid.server.gate;

import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.world.FrameRate;
import io.netty.util.concurrent.EventExecutor;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Takes each zone's batches to the players in that zone, and tells the {@link LoadShedder} how late they went out. */
final class FanOut {
    /** For each zone. */
    private static final int MAX_WAITING_BATCHES = 2 * FrameRate.PER_SECOND;

    private final EventExecutor loop;
    private final FileService files;
    private final LoadShedder loadShedder;
    private final GateConnections roster;
    private final Map<Integer, Integer> waitingBatches = new ConcurrentHashMap<>();
    private final Map<Integer, ZoneViewers> viewersByZone = new HashMap<>();
    private final LongAdder heldFrames = new LongAdder();
    private final LongAdder lateSends = new LongAdder();

    FanOut(EventExecutor loop, FileService files, LoadShedder loadShedder, GateConnections roster) {
        this.loop = loop;
        this.files = files;
        this.loadShedder = loadShedder;
        this.roster = roster;
    }

    /** Takes the player out of any other zone's audience. */
    void add(PlayerConnection player, int zone) {
        remove(player);
        ZoneViewers viewers = viewersByZone.computeIfAbsent(zone, id -> new ZoneViewers(id, loop.ticker()));
        viewers.players.put(player, player);
        player.watch(viewers);
    }

    void remove(PlayerConnection player) {
        ZoneViewers viewers = player.watch(null);
        if (viewers != null && viewers.players.remove(player) != null && viewers.players.size() == 0) {
            viewersByZone.remove(viewers.zone);
        }
    }

    /** Any thread may call it. */
    void deliver(FrameBatch batch) {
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

    /** Not only after frames: with everyone gone, none would come to end a strain. */
    void updateLoadLevel() {
        loadShedder.updateIfDue(loop.ticker().nanoTime(), roster.size() - roster.away());
    }

    /** Any thread may call this and the next. */
    long lateSends() {
        return lateSends.sum();
    }

    long heldFrames() {
        return heldFrames.sum();
    }
}
