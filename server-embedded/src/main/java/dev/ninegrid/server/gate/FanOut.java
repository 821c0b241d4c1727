package dev.ninegrid.server.gate;

import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.world.Frames;
import io.netty.util.concurrent.EventExecutor;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Takes each zone's batches to the players in that zone, and tells the {@link Strain} how late they went out. */
final class FanOut {
    /** For each zone. */
    private static final int MAX_WAITING_BATCHES = 2 * Frames.PER_SECOND;

    private final EventExecutor loop;
    private final FileService files;
    private final Strain strain;
    private final Roster roster;
    private final Map<Integer, Integer> waitingBatches = new ConcurrentHashMap<>();
    private final Map<Integer, Audience> audiences = new HashMap<>();
    private final LongAdder heldFrames = new LongAdder();
    private final LongAdder lateSends = new LongAdder();

    FanOut(EventExecutor loop, FileService files, Strain strain, Roster roster) {
        this.loop = loop;
        this.files = files;
        this.strain = strain;
        this.roster = roster;
    }

    /** Takes the player out of any other zone's audience. */
    void add(PlayerConnection player, int zone) {
        remove(player);
        Audience audience = audiences.computeIfAbsent(zone, id -> new Audience(id, loop.ticker()));
        audience.players.put(player, player);
        player.watch(audience);
    }

    void remove(PlayerConnection player) {
        Audience audience = player.watch(null);
        if (audience != null && audience.players.remove(player) != null && audience.players.size() == 0) {
            audiences.remove(audience.zone);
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
                Optional.ofNullable(audiences.get(from)).ifPresent(audience -> send(batch, audience, dueNanos));
                files.afterFrame();
            });
        }
    }

    private void send(FrameBatch batch, Audience audience, long dueNanos) {
        long start = loop.ticker().nanoTime();
        if (start - dueNanos > Frames.PERIOD.toNanos()) {
            lateSends.increment();
        }
        heldFrames.add(audience.send(batch, strain.framesInWrite()));
        long end = loop.ticker().nanoTime();
        strain.note(audience.players.size(), end - dueNanos, end - start);
        judgeStrain();
    }

    /** Not only after frames: with everyone gone, none would come to end a strain. */
    void judgeStrain() {
        strain.judgeIfDue(loop.ticker().nanoTime(), roster.size() - roster.away());
    }

    /** Any thread may call this and the next. */
    long lateSends() {
        return lateSends.sum();
    }

    long heldFrames() {
        return heldFrames.sum();
    }
}
