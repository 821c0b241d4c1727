package dev.ninegrid.client.sync;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.status.DesyncReport;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.FrameQueueStatus.Delivery;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import io.netty.util.concurrent.EventExecutor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plays frame sync: queues frames, applies each to the replica when it is due, and verifies the server's checksums. */
public final class FrameSyncPlayer {
    /** At this depth the queue is played immediately, without waiting for the timer, which bounds its size. */
    private static final int MAX_DEPTH = 10 * FrameRate.PER_SECOND;

    private final EventExecutor loop;
    private final PlaybackTimer timer;
    private final Consumer<ClientEvent> listener;
    private final ViewPublisher publisher;
    private final IntConsumer askForResync;
    private final LongAdder verified = new LongAdder();
    private final LongAdder desyncs = new LongAdder();
    private volatile FrameQueue queue = new FrameQueue();
    private int slowness = 1;
    private @Nullable Replica replica;
    private volatile @Nullable Mismatch mismatch;

    private record Mismatch(long frame, Cell cell) {}

    /** @param askForResync receives the epoch in which a checksum failed */
    FrameSyncPlayer(
            EventExecutor loop,
            Consumer<ClientEvent> listener,
            ViewPublisher publisher,
            IntConsumer askForResync,
            Consumer<RuntimeException> onFault) {
        this.loop = loop;
        this.listener = listener;
        this.publisher = publisher;
        this.askForResync = askForResync;
        timer = new PlaybackTimer(loop, this::nextTick, onFault);
    }

    void receive(DecodedFrame frame, Delivery delivery) {
        queue.add(frame, delivery, loop.ticker().nanoTime());
        if (queue.depth() >= MAX_DEPTH) {
            timer.stop();
        }
        timer.wake();
    }

    private PlaybackTimer.@Nullable Tick nextTick(long nowNanos) {
        FrameQueue.DueFrames due = queue.take(nowNanos);
        if (due == null) {
            return null;
        }
        long lasts = due.lastsNanos() * slowness;
        return new PlaybackTimer.Tick(lasts, start -> due.frames().forEach(frame -> play(frame, start, lasts)));
    }

    /** Plays a frame that is to be drawn from the given time, for the given span. */
    private void play(DecodedFrame frame, long atNanos, long lastsNanos) {
        Replica before = replica;
        Replica after = before == null ? Replica.first(frame) : before.next(frame);
        replica = after;
        if (before != null && frame.header().hasEpoch()) {
            reportRepair(before, after, frame);
        } else {
            verify(after, frame.blocks());
        }
        Map<Integer, Unit> drawnFrom =
                before != null && before.isFollowedBy(frame.header()) ? before.units() : Map.of();
        publisher.offer(
                new ReplicaView(SyncMode.FRAMES, after, drawnFrom, atNanos, lastsNanos),
                frame,
                !frame.snapshots().isEmpty() || frame.blocks().stream().anyMatch(FrameSyncPlayer::changesUnitSet));
    }

    void slowBy(int times) {
        slowness = Math.max(1, Math.min(Protocol.MAX_SLOWNESS, times));
        queue.slowBy(slowness);
    }

    void stop() {
        timer.stop();
    }

    /** Discards the queue and the replica, so the next frame must begin an epoch and include the map. */
    void reset() {
        stop();
        queue = new FrameQueue();
        queue.slowBy(slowness);
        replica = null;
        mismatch = null;
    }

    private void verify(Replica current, List<CellBlock> blocks) {
        for (CellBlock block : blocks) {
            if (mismatch != null || block.checksum().isEmpty()) {
                continue;
            }
            if (current.checksumOf(block.cell()) == block.checksum().getAsInt()) {
                verified.increment();
            } else {
                desyncs.increment();
                mismatch = new Mismatch(current.frame(), block.cell());
                askForResync.accept(current.epoch());
            }
        }
    }

    private void reportRepair(Replica before, Replica after, DecodedFrame frame) {
        Mismatch repaired = mismatch;
        if (repaired == null) {
            return;
        }
        mismatch = null;
        var comparable = new HashMap<>(after.units());
        comparable.values().removeIf(unit -> !before.centre().sees(unit.cell()));
        List<DesyncReport.Difference> differences = before.isFollowedBy(frame.header())
                ? DesyncReport.compare(before.stepped(frame), comparable)
                : List.of();
        listener.accept(new ClientEvent.Desynced(
                new DesyncReport(repaired.frame(), repaired.cell(), after.frame(), differences)));
    }

    private static boolean changesUnitSet(CellBlock block) {
        return !block.leaves().isEmpty()
                || !block.crossings().isEmpty()
                || !block.arrivals().isEmpty();
    }

    /** Changes one unit, as a bug would. */
    public void tamper(int unitId, UnaryOperator<Unit> fault) {
        if (replica != null) {
            replica = replica.with(unitId, fault);
        }
    }

    public Optional<Replica> replica() {
        return Optional.ofNullable(replica);
    }

    public long verified() {
        return verified.sum();
    }

    public long desyncs() {
        return desyncs.sum();
    }

    public boolean isRepairing() {
        return mismatch != null;
    }

    public int queueDepth() {
        return queue.depth();
    }

    public FrameQueueStatus queueStatus() {
        return queue.status(loop.ticker().nanoTime());
    }
}
