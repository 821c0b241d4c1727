package dev.ninegrid.server.zone.replication;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.FramePacker;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.zone.aoi.AoiLayer;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Encodes the cells of one {@link AoiLayer} for one frame, each piece at most once. */
final class LayerEncoder {
    private final long frame;
    private final AoiLayer layer;
    private final FramePacker packer;

    /** For a hidden layer, whose checksums and snapshots cover the shared units too. Null in the shared encoder. */
    private final @Nullable LayerEncoder shared;

    private final Set<Cell> checksumEveryFrame = new HashSet<>();
    private final Map<Cell, Integer> checksums = new HashMap<>();
    private final Map<Cell, FrameBatch.PackedBlock> blocks = new HashMap<>();
    private final Map<Cell, ByteString> stateBlocks = new HashMap<>();
    private final Map<Cell, List<ByteString>> poses = new HashMap<>();
    private final Map<Cell, ByteString> snapshots = new HashMap<>();
    private final Map<Cell, ByteString> stateSnapshots = new HashMap<>();

    /** What some viewers need in this frame. */
    static final class Demand {
        private final CellSet frameCentres = new CellSet();
        private final Set<Cell> stateCentres = new HashSet<>();
        private final Set<Cell> frameSnapshots = new HashSet<>();
        private final Set<Cell> stateSnapshots = new HashSet<>();

        void add(PlayerView view, List<Cell> newCells) {
            if (view.receives(SyncStream.FRAMES)) {
                view.addCentreTo(frameCentres);
                if (!newCells.isEmpty()) {
                    frameSnapshots.addAll(newCells);
                }
            }
            if (view.receives(SyncStream.STATE)) {
                stateCentres.add(view.centre());
                stateSnapshots.addAll(newCells);
            }
        }
    }

    LayerEncoder(long frame, AoiLayer layer, FramePacker packer, @Nullable LayerEncoder shared) {
        this.frame = frame;
        this.layer = layer;
        this.packer = packer;
        this.shared = shared;
    }

    /** Gives the view's cells a checksum even if none is due. Call before anything is encoded. */
    void addChecksums(Cell centre) {
        checksumEveryFrame.addAll(centre.view());
    }

    /** Whether the layer adds anything to the view in this frame. */
    boolean affects(Cell centre) {
        return centre.view().stream()
                .anyMatch(cell -> layer.hasUnitsIn(cell) || layer.changedCells().contains(cell));
    }

    FrameBatch.Layer encode(Demand demand) {
        return new FrameBatch.Layer(
                blocksFor(demand.frameCentres),
                watched(demand.stateCentres, stateBlocks, this::stateBlockOf),
                PoseCodec.isSnapshotFrame(frame) ? watched(demand.stateCentres, poses, this::posesOf) : Map.of(),
                Map.of(
                        SyncStream.FRAMES, snapshotsOf(demand.frameSnapshots, snapshots, this::snapshotOf),
                        SyncStream.STATE, snapshotsOf(demand.stateSnapshots, stateSnapshots, this::stateSnapshotOf)));
    }

    /** Iterates over the few cells that have changed, not over the many that are watched. */
    private Map<Cell, FrameBatch.PackedBlock> blocksFor(CellSet centres) {
        var watched = new HashMap<Cell, FrameBatch.PackedBlock>();
        Consumer<Cell> add = cell -> watched.put(cell, blocks.computeIfAbsent(cell, this::blockOf));
        Set<Cell> sharedChecksums = shared == null ? Set.of() : shared.checksumEveryFrame;
        for (Iterable<Cell> cells : List.of(layer.changedCells(), checksumEveryFrame, sharedChecksums)) {
            for (Cell cell : cells) {
                if (centres.sees(cell.x(), cell.y())) {
                    add.accept(cell);
                }
            }
        }
        centres.forEachInView((x, y) -> FrameBatchBuilder.isChecksumDue(x, y, frame), add);
        return watched;
    }

    private static <T> Map<Cell, T> watched(Set<Cell> centres, Map<Cell, T> encoded, Function<Cell, T> encode) {
        var watched = new HashMap<Cell, T>();
        for (Cell centre : centres) {
            centre.view().forEach(cell -> watched.put(cell, encoded.computeIfAbsent(cell, encode)));
        }
        return watched;
    }

    private FrameBatch.PackedBlock blockOf(Cell cell) {
        var entrants = new ArrayList<FrameBatch.CellArrival>();
        for (AoiLayer.CellEntrant entrant : layer.entrantsOf(cell)) {
            entrants.add(new FrameBatch.CellArrival(entrant.from(), packer.packArrival(entrant.unit())));
        }
        return new FrameBatch.PackedBlock(
                packer.pack(layer.blockOf(cell)),
                hasChecksum(cell) ? packer.packChecksum(cell, checksumOf(cell)) : ByteString.EMPTY,
                entrants);
    }

    private boolean hasChecksum(Cell cell) {
        return FrameBatchBuilder.isChecksumDue(cell.x(), cell.y(), frame)
                || checksumEveryFrame.contains(cell)
                || (shared != null && shared.hasChecksum(cell));
    }

    private int checksumOf(Cell cell) {
        return checksums.computeIfAbsent(cell, layer::checksumOf) + (shared == null ? 0 : shared.checksumOf(cell));
    }

    private ByteString stateBlockOf(Cell cell) {
        CellBlock block = layer.blockOf(cell);
        List<Integer> leaves = Stream.concat(
                        block.leaves().stream(), block.crossings().stream().map(CellBlock.Crossing::unitId))
                .toList();
        // State sync has no movement commands, so a unit that crosses a border, is altered or is teleported is sent as
        // an arrival.
        List<Unit> arrivals = Stream.of(
                        block.arrivals().stream(),
                        layer.entrantsOf(cell).stream().map(AoiLayer.CellEntrant::unit),
                        layer.alteredIn(cell).stream())
                .flatMap(units -> units)
                .toList();
        List<Command> events = Stream.concat(
                        block.commands().stream().filter(Command.Show.class::isInstance),
                        layer.teleportsTo(cell).stream())
                .toList();
        List<Pose> rests = layer.restsIn(cell);
        if (events.isEmpty() && leaves.isEmpty() && arrivals.isEmpty() && rests.isEmpty()) {
            return ByteString.EMPTY;
        }
        return part(WorldCodec.encode(new CellBlock(cell, events, leaves, arrivals, OptionalInt.empty())).toBuilder()
                .setRests(PoseCodec.encode(rests))
                .build());
    }

    private static ByteString part(Wire.Block block) {
        return Wire.Frame.newBuilder().addBlocks(block).build().toByteString();
    }

    private List<ByteString> posesOf(Cell cell) {
        List<Pose> active = layer.activePosesIn(cell);
        var parts = new ArrayList<ByteString>();
        for (int first = 0; first < active.size(); first += PoseCodec.POSES_IN_PART) {
            List<Pose> some = active.subList(first, Math.min(active.size(), first + PoseCodec.POSES_IN_PART));
            parts.add(Wire.Poses.newBuilder()
                    .addLists(PoseCodec.encode(some))
                    .build()
                    .toByteString());
        }
        return parts;
    }

    private Map<Cell, ByteString> snapshotsOf(
            Set<Cell> cells, Map<Cell, ByteString> encoded, Function<Cell, ByteString> encode) {
        var wanted = new HashMap<Cell, ByteString>();
        for (Cell cell : cells) {
            if (shared == null || layer.hasUnitsIn(cell)) {
                wanted.put(cell, encoded.computeIfAbsent(cell, encode));
            }
        }
        return wanted;
    }

    private ByteString snapshotOf(Cell cell) {
        return packer.pack(cell, unitsIn(cell));
    }

    private ByteString stateSnapshotOf(Cell cell) {
        return Wire.Frame.newBuilder()
                .addSnapshots(WorldCodec.encode(cell, unitsIn(cell)))
                .build()
                .toByteString();
    }

    private List<Unit> unitsIn(Cell cell) {
        return shared == null
                ? layer.unitsIn(cell)
                : Stream.concat(shared.unitsIn(cell).stream(), layer.unitsIn(cell).stream())
                        .toList();
    }
}
