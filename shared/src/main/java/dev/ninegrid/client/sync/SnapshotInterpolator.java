package dev.ninegrid.client.sync;

import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.net.SampleWindow;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plays state sync: runs slightly behind the newest snapshot, and moves each unit through its buffered poses. */
final class SnapshotInterpolator {
    private static final long PERIOD = FrameRate.PERIOD.toNanos();
    private static final long MARGIN = Duration.ofMillis(8).toNanos();
    private static final long MAX_CUSHION = Duration.ofMillis(400).toNanos();
    private static final long SKIP_AFTER = FrameQueueStatus.SKIP_THRESHOLD * PERIOD;
    private static final int PACE_SMOOTHING = 8;

    /** How long poses are kept for a unit that is not in view yet. Its arrival comes over TCP and can be this late. */
    private static final long FRAMES_REMEMBERED = Protocol.SILENCE_LIMIT.dividedBy(FrameRate.PERIOD);

    private final EventExecutor loop;
    private final ViewPublisher publisher;
    private final BiFunction<Position, Position, List<Position>> pathBetween;
    private final PlaybackTimer timer;
    private final Map<Integer, PoseBuffer> poseBuffers = new HashMap<>();
    private final Queue<Wire.Frame> events = new ArrayDeque<>();

    /** For each snapshot, the local time of frame 0 at which that snapshot would have arrived just in time. */
    private final SampleWindow timeOrigins = new SampleWindow(100);

    private @Nullable Replica replica;
    private int mapRevision;
    private long firstFrame;
    private long newestFrame;
    private long newestAtNanos;

    SnapshotInterpolator(
            EventExecutor loop,
            ViewPublisher publisher,
            BiFunction<Position, Position, List<Position>> pathBetween,
            Consumer<RuntimeException> onFault) {
        this.loop = loop;
        this.publisher = publisher;
        this.pathBetween = pathBetween;
        timer = new PlaybackTimer(loop, this::nextTick, onFault);
    }

    /** Takes a frame's events. The first frame must begin an epoch and include the map. */
    void receive(Wire.Frame frame) {
        events.add(frame);
        frame.getBlocksList().forEach(block -> note(frame.getNumber(), block.getRests()));
        frame.getBlocksList().stream()
                .flatMap(block -> block.getCommandsList().stream())
                .filter(command -> command.getKind() == Wire.Command.Kind.PLACE)
                .forEach(command -> bufferOf(command.getUnit()).jumpsIn(frame.getNumber()));
        if (frame.getOwn().getPlaced()) {
            bufferOf(frame.getOwn().getUnit().getId()).jumpsIn(frame.getNumber());
        }
        if (frame.hasOwn()) {
            note(frame.getNumber(), Pose.of(MoveCodec.decodeUnit(frame.getOwn())));
        }
        if (frame.hasMap()) {
            mapRevision = frame.getMap().getRevision();
        }
        if (replica == null) {
            firstFrame = frame.getNumber();
            newestFrame = firstFrame;
            timer.wake();
        }
    }

    void receive(Wire.Poses poses) {
        if (poses.getRevision() != mapRevision) {
            return;
        }
        poses.getListsList().forEach(list -> note(poses.getFrame(), list));
        if (poses.getFrame() > newestFrame) {
            long now = loop.ticker().nanoTime();
            if (newestFrame == firstFrame) {
                // The first frame came over TCP and may have been late, so the time since then is not a valid sample.
                timeOrigins.add(now - (poses.getFrame() - 2) * PERIOD);
            } else if (now - newestAtNanos > MARGIN) {
                // After a stall, snapshots arrive in a burst. Only the first of them is sampled.
                timeOrigins.add(now - (newestFrame + 1) * PERIOD);
            }
            newestFrame = poses.getFrame();
            newestAtNanos = now;
            timer.wake();
        }
    }

    private void note(long frame, Wire.PoseList poses) {
        PoseCodec.decode(poses).forEach(pose -> note(frame, pose));
    }

    private void note(long frame, Pose pose) {
        bufferOf(pose.unitId()).add(frame, pose);
    }

    private PoseBuffer bufferOf(int unitId) {
        return poseBuffers.computeIfAbsent(unitId, unused -> new PoseBuffer());
    }

    private PlaybackTimer.@Nullable Tick nextTick(long nowNanos) {
        long next = replica == null ? newestFrame : replica.frame() + 1;
        if (next > newestFrame) {
            return null;
        }
        if (timeOrigins.isEmpty()) {
            return new PlaybackTimer.Tick(PERIOD, start -> play(next, start, PERIOD));
        }
        long timeOrigin = MARGIN + Math.min(timeOrigins.percentile(97), timeOrigins.percentile(50) + MAX_CUSHION);
        long behind = nowNanos - timeOrigin - next * PERIOD;
        long frame = behind > SKIP_AFTER ? Math.min(newestFrame, next + behind / PERIOD) : next;
        long lasts = Math.max(PERIOD / 2, Math.min(3 * PERIOD / 2, PERIOD - behind / PACE_SMOOTHING));
        return new PlaybackTimer.Tick(lasts, start -> play(frame, start, lasts));
    }

    private void play(long frame, long atNanos, long lastsNanos) {
        Replica before = replica;
        var header = Wire.Frame.newBuilder();
        boolean hadEvents = false;
        var commandBlocks = new ArrayList<CellBlock>();
        while (!events.isEmpty() && events.element().getNumber() <= frame) {
            DecodedFrame event = DecodedFrame.of(events.remove());
            updateUnitSet(event);
            event.blocks().stream()
                    .filter(block -> !block.commands().isEmpty())
                    .forEach(block -> commandBlocks.add(new CellBlock(
                            block.cell(),
                            block.commands(),
                            List.of(),
                            block.crossings(),
                            List.of(),
                            block.checksum())));
            FrameStepper.mergeHeader(header, event.header());
            hadEvents = true;
        }
        // Poses that belong to the next map must not move a unit on this one.
        long horizon = events.stream()
                .filter(Wire.Frame::hasMap)
                .mapToLong(Wire.Frame::getNumber)
                .min()
                .orElse(Long.MAX_VALUE);
        var units = new HashMap<Integer, Unit>();
        poseBuffers.values().removeIf(poseBuffer -> poseBuffer.expireBefore(frame - FRAMES_REMEMBERED));
        poseBuffers.forEach((id, poseBuffer) -> {
            if (poseBuffer.unit() != null) {
                poseBuffer.advance(frame, horizon, pathBetween);
                units.put(id, Objects.requireNonNull(poseBuffer.unit()));
            }
        });
        Wire.Frame merged = header.setNumber(frame).build();
        replica = before == null ? Replica.first(merged, units) : before.after(merged, units);
        Map<Integer, Unit> drawnFrom = before != null && before.isFollowedBy(merged) ? before.units() : Map.of();
        publisher.offer(
                new ReplicaView(SyncMode.STATE, replica, drawnFrom, atNanos, lastsNanos),
                new DecodedFrame(merged, commandBlocks, List.of()),
                hadEvents);
    }

    private void updateUnitSet(DecodedFrame frame) {
        Wire.Frame event = frame.header();
        var gone = new HashSet<Integer>();
        var arrivals = new ArrayList<Unit>();
        for (CellBlock block : frame.blocks()) {
            gone.addAll(block.leaves());
            arrivals.addAll(block.arrivals());
        }
        frame.snapshots().forEach(snapshot -> arrivals.addAll(snapshot.units()));
        if (event.hasCentre()) {
            Cell centre = WorldCodec.decodeCell(event.getCentre());
            poseBuffers.forEach((id, poseBuffer) -> {
                Unit unit = poseBuffer.unit();
                if (unit != null && (event.hasEpoch() || !centre.sees(unit.cell()))) {
                    gone.add(id);
                }
            });
        }
        for (Unit unit : arrivals) {
            gone.remove(unit.id());
            bufferOf(unit.id()).arrive(event.getNumber(), unit, event.hasMap());
        }
        gone.forEach(id -> bufferOf(id).leave());
    }

    /** Call when the zone changes speed, because earlier arrival times then no longer predict later ones. */
    void resetTiming() {
        timeOrigins.clear();
        firstFrame = newestFrame;
    }

    void stop() {
        timer.stop();
    }
}
