package dev.ninegrid.server.zone.replication;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.FramePacker;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.aoi.AoiGrid;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Unit;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Builds one finished frame into a batch for each gate. Each block and snapshot is encoded once, however many players
 * see it.
 */
public final class FrameBatchBuilder {
    private final long frame;
    private final PublishedMap map;
    private final AoiGrid aoi;
    private final Map<GateLink, GateBatch> batches = new LinkedHashMap<>();
    private final Set<Cell> checksumEveryFrame = new HashSet<>();
    private final FramePacker packer;
    private final Map<Cell, FrameBatch.PackedBlock> blocks = new HashMap<>();
    private final Map<Cell, ByteString> stateBlocks = new HashMap<>();
    private final Map<Cell, List<ByteString>> poses = new HashMap<>();
    private final Map<Cell, ByteString> snapshots = new HashMap<>();
    private final Map<Cell, ByteString> stateSnapshots = new HashMap<>();

    private static final class GateBatch {
        final Set<Cell> frameCentres = new HashSet<>();
        final Set<Cell> stateCentres = new HashSet<>();
        final IntObjectMap<Wire.Frame> headers = new IntObjectHashMap<>();
        final Map<SyncStream, Map<Cell, ByteString>> snapshots =
                Map.of(SyncStream.FRAMES, new HashMap<>(), SyncStream.STATE, new HashMap<>());
        final IntObjectMap<Wire.SearchTrace> traces = new IntObjectHashMap<>();
    }

    public FrameBatchBuilder(long frame, PublishedMap map, AoiGrid aoi) {
        this.frame = frame;
        this.map = map;
        this.aoi = aoi;
        packer = new FramePacker(new CellGrid(map.info().getCellSize()));
    }

    /** Adds a connected player's header, and marks the cells that they see. */
    public void include(ConnectionRef connection, PlayerView view, PlayerEntity player) {
        GateBatch batch = batches.computeIfAbsent(connection.gate(), gate -> new GateBatch());

        Wire.Frame header = view.nextHeader(player, frame);
        Cell centre = view.centre();
        if (view.receives(SyncStream.FRAMES)) {
            batch.frameCentres.add(centre);
        }
        if (view.receives(SyncStream.STATE)) {
            batch.stateCentres.add(centre);
        }
        if (header != null) {
            batch.headers.put(connection.id(), header);
            view.takeNewCells().forEach(cell -> addSnapshots(batch, view, cell));
        }
        SearchTrace trace = player.movement().takeTrace();
        if (trace != null) {
            batch.traces.put(connection.id(), WorldCodec.encode(trace));
        }
        if (view.wantsChecksumEveryFrame() && view.receives(SyncStream.FRAMES)) {
            checksumEveryFrame.addAll(centre.view());
        }
    }

    private void addSnapshots(GateBatch batch, PlayerView view, Cell cell) {
        batch.snapshots.forEach((stream, wanted) -> {
            if (view.receives(stream)) {
                wanted.put(
                        cell,
                        stream == SyncStream.STATE
                                ? stateSnapshots.computeIfAbsent(cell, this::stateSnapshotOf)
                                : snapshots.computeIfAbsent(cell, fresh -> packer.pack(cell, aoi.unitsIn(cell))));
            }
        });
    }

    /**
     * Encodes the watched cells' blocks, and hands each gate its batch.
     *
     * @param age gives the nanoseconds since the frame was due
     */
    public void deliver(LongSupplier age) {
        batches.forEach((gate, batch) -> {
            Map<Cell, FrameBatch.PackedBlock> packed = blocksFor(batch.frameCentres);
            Map<Cell, ByteString> state = watched(batch.stateCentres, stateBlocks, this::stateBlockOf);
            Map<Cell, List<ByteString>> moving =
                    PoseCodec.isSnapshotFrame(frame) ? watched(batch.stateCentres, poses, this::posesOf) : Map.of();
            gate.deliver(new FrameBatch(
                    frame, age.getAsLong(), map, batch.headers, packed, state, moving, batch.snapshots, batch.traces));
        });
    }

    /** Iterates over the few cells that have changed, not over the many that are watched. */
    private Map<Cell, FrameBatch.PackedBlock> blocksFor(Set<Cell> centres) {
        var watched = new HashMap<Cell, FrameBatch.PackedBlock>();
        Consumer<Cell> add = cell -> watched.put(cell, blocks.computeIfAbsent(cell, this::blockOf));
        for (Iterable<Cell> cells : List.of(aoi.changedCells(), checksumEveryFrame)) {
            for (Cell cell : cells) {
                if (centres.contains(cell) || cell.view().stream().anyMatch(centres::contains)) {
                    add.accept(cell);
                }
            }
        }
        for (Cell centre : centres) {
            for (int y = centre.y() - 1; y <= centre.y() + 1; y++) {
                for (int x = centre.x() - 1; x <= centre.x() + 1; x++) {
                    if (isChecksumDue(x, y, frame)) {
                        add.accept(new Cell(x, y));
                    }
                }
            }
        }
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
        for (AoiGrid.CellEntrant entrant : aoi.entrantsOf(cell)) {
            entrants.add(new FrameBatch.CellArrival(entrant.from(), packer.packArrival(entrant.unit())));
        }
        return new FrameBatch.PackedBlock(
                packer.pack(aoi.blockOf(
                        cell, isChecksumDue(cell.x(), cell.y(), frame) || checksumEveryFrame.contains(cell))),
                entrants);
    }

    private ByteString stateBlockOf(Cell cell) {
        CellBlock block = aoi.blockOf(cell, false);
        List<Integer> leaves = Stream.concat(
                        block.leaves().stream(), block.crossings().stream().map(CellBlock.Crossing::unitId))
                .toList();
        // State sync has no movement commands, so a unit that crosses a border, is altered or is teleported is sent as
        // an arrival.
        List<Unit> arrivals = Stream.of(
                        block.arrivals().stream(),
                        aoi.entrantsOf(cell).stream().map(AoiGrid.CellEntrant::unit),
                        aoi.alteredIn(cell).stream())
                .flatMap(units -> units)
                .toList();
        List<Command> events = Stream.concat(
                        block.commands().stream().filter(Command.Show.class::isInstance),
                        aoi.teleportsTo(cell).stream())
                .toList();
        List<Pose> rests = aoi.restsIn(cell);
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
        List<Pose> active = aoi.activePosesIn(cell);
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

    /**
     * Each cell's checksum is due once a second. Any five-by-five square of cells is spread evenly over the 25 frames.
     */
    public static boolean isChecksumDue(int x, int y, long frame) {
        return Math.floorMod(frame + x + 5L * y, FrameRate.PER_SECOND) == 0;
    }

    private ByteString stateSnapshotOf(Cell cell) {
        return Wire.Frame.newBuilder()
                .addSnapshots(WorldCodec.encode(cell, aoi.unitsIn(cell)))
                .build()
                .toByteString();
    }
}
