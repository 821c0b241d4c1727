package dev.ninegrid.client.sync;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.DesyncReport;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies frames to the replica, and checks it against the server's checksums. */
public final class FrameSyncPlayer {
    private final Consumer<ClientEvent> listener;
    private final ViewPublisher publisher;
    private final IntConsumer askForResync;
    private final LongAdder verified = new LongAdder();
    private final LongAdder desyncs = new LongAdder();
    private @Nullable Replica replica;
    private volatile @Nullable Mismatch mismatch;

    private record Mismatch(long frame, Cell cell) {}

    /** @param askForResync receives the epoch in which a checksum failed */
    FrameSyncPlayer(Consumer<ClientEvent> listener, ViewPublisher publisher, IntConsumer askForResync) {
        this.listener = listener;
        this.publisher = publisher;
        this.askForResync = askForResync;
    }

    /** Plays a frame that is to be drawn from the given time, for the given span. */
    void play(Wire.Frame wire, long atNanos, long lastsNanos) {
        Replica before = replica;
        List<CellBlock> blocks = FrameStepper.blocksOf(wire);
        Replica after = before == null ? Replica.first(wire) : before.next(wire, blocks);
        replica = after;
        if (before != null && wire.hasEpoch()) {
            reportRepair(before, after, wire, blocks);
        } else {
            verify(after, blocks);
        }
        Map<Integer, Unit> drawnFrom = before != null && before.isFollowedBy(wire) ? before.units() : Map.of();
        publisher.offer(
                new View(SyncMode.FRAMES, after, drawnFrom, atNanos, lastsNanos),
                wire,
                wire.getSnapshotsCount() > 0 || blocks.stream().anyMatch(FrameSyncPlayer::changesUnitSet),
                blocks.stream().flatMap(ViewPublisher::showsIn).toList());
    }

    void reset() {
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

    private void reportRepair(Replica before, Replica after, Wire.Frame wire, List<CellBlock> blocks) {
        Mismatch repaired = mismatch;
        if (repaired == null) {
            return;
        }
        mismatch = null;
        var comparable = new HashMap<>(after.units());
        comparable.values().removeIf(unit -> !before.centre().sees(unit.cell()));
        List<DesyncReport.Difference> differences =
                before.isFollowedBy(wire) ? DesyncReport.compare(before.stepped(wire, blocks), comparable) : List.of();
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
}
