package dev.ninegrid.server.zone;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.Feed;
import dev.ninegrid.protocol.Packer;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.world.Block;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Grid;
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

/** Turns one finished frame into a batch for each gate. Each block and snapshot is encoded once, whoever sees it. */
final class Replication {
    private final long frame;
    private final PublishedMap map;
    private final Population population;
    private final Map<GateLink, Draft> drafts = new LinkedHashMap<>();
    private final Set<Cell> debugged = new HashSet<>();
    private final Packer packer;
    private final Map<Cell, FrameBatch.PackedBlock> blocks = new HashMap<>();
    private final Map<Cell, ByteString> stateBlocks = new HashMap<>();
    private final Map<Cell, List<ByteString>> poses = new HashMap<>();
    private final Map<Cell, ByteString> snapshots = new HashMap<>();
    private final Map<Cell, ByteString> stateSnapshots = new HashMap<>();

    private static final class Draft {
        final Set<Cell> frameCentres = new HashSet<>();
        final Set<Cell> stateCentres = new HashSet<>();
        final IntObjectMap<Wire.Frame> headers = new IntObjectHashMap<>();
        final Map<Feed, Map<Cell, ByteString>> snapshots =
                Map.of(Feed.FRAMES, new HashMap<>(), Feed.STATE, new HashMap<>());
        final IntObjectMap<Wire.SearchTrace> traces = new IntObjectHashMap<>();
    }

    Replication(long frame, PublishedMap map, Population population) {
        this.frame = frame;
        this.map = map;
        this.population = population;
        packer = new Packer(new Grid(map.info().getCellSize()));
    }

    void include(Seat seat, Viewer viewer, Avatar avatar) {
        Draft draft = drafts.computeIfAbsent(seat.gate(), gate -> new Draft());

        Wire.Frame header = viewer.follow(avatar, frame);
        Cell centre = viewer.centre();
        if (viewer.takes(Feed.FRAMES)) {
            draft.frameCentres.add(centre);
        }
        if (viewer.takes(Feed.STATE)) {
            draft.stateCentres.add(centre);
        }
        if (header != null) {
            draft.headers.put(seat.number(), header);
            viewer.takeNewCells().forEach(cell -> addSnapshots(draft, viewer, cell));
        }
        SearchTrace trace = avatar.walker().takeTrace();
        if (trace != null) {
            draft.traces.put(seat.number(), WorldCodec.encode(trace));
        }
        if (viewer.wantsChecksumEveryFrame() && viewer.takes(Feed.FRAMES)) {
            debugged.addAll(centre.view());
        }
    }

    private void addSnapshots(Draft draft, Viewer viewer, Cell cell) {
        draft.snapshots.forEach((feed, wanted) -> {
            if (viewer.takes(feed)) {
                wanted.put(
                        cell,
                        feed == Feed.STATE
                                ? stateSnapshots.computeIfAbsent(cell, this::stateSnapshotOf)
                                : snapshots.computeIfAbsent(
                                        cell, fresh -> packer.pack(cell, population.unitsIn(cell))));
            }
        });
    }

    /** @param age tells how long ago the frame was due */
    void deliver(LongSupplier age) {
        drafts.forEach((gate, draft) -> {
            Map<Cell, FrameBatch.PackedBlock> packed = blocksFor(draft.frameCentres);
            Map<Cell, ByteString> state = watched(draft.stateCentres, stateBlocks, this::stateBlockOf);
            Map<Cell, List<ByteString>> moving =
                    PoseCodec.isSnapshotFrame(frame) ? watched(draft.stateCentres, poses, this::posesOf) : Map.of();
            gate.deliver(new FrameBatch(
                    frame, age.getAsLong(), map, draft.headers, packed, state, moving, draft.snapshots, draft.traces));
        });
    }

    /** It starts from the few cells with news, not from the many that are watched. */
    private Map<Cell, FrameBatch.PackedBlock> blocksFor(Set<Cell> centres) {
        var watched = new HashMap<Cell, FrameBatch.PackedBlock>();
        Consumer<Cell> add = cell -> watched.put(cell, blocks.computeIfAbsent(cell, this::blockOf));
        for (Iterable<Cell> cells : List.of(population.eventfulCells(), debugged)) {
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
        var entrants = new ArrayList<FrameBatch.Entrant>();
        for (Population.Entrant entrant : population.entrantsOf(cell)) {
            entrants.add(new FrameBatch.Entrant(entrant.from(), packer.packArrival(entrant.unit())));
        }
        return new FrameBatch.PackedBlock(
                packer.pack(
                        population.blockOf(cell, isChecksumDue(cell.x(), cell.y(), frame) || debugged.contains(cell))),
                entrants);
    }

    private ByteString stateBlockOf(Cell cell) {
        Block block = population.blockOf(cell, false);
        List<Integer> leaves = Stream.concat(
                        block.leaves().stream(), block.crossings().stream().map(Block.Crossing::unitId))
                .toList();
        // State sync moves nothing by commands, so a unit that crosses, is altered or is teleported arrives anew.
        List<Unit> arrivals = Stream.of(
                        block.arrivals().stream(),
                        population.entrantsOf(cell).stream().map(Population.Entrant::unit),
                        population.alteredIn(cell).stream())
                .flatMap(units -> units)
                .toList();
        List<Command> events = Stream.concat(
                        block.commands().stream().filter(Command.Show.class::isInstance),
                        population.teleportsTo(cell).stream())
                .toList();
        List<Pose> rests = population.restsIn(cell);
        if (events.isEmpty() && leaves.isEmpty() && arrivals.isEmpty() && rests.isEmpty()) {
            return ByteString.EMPTY;
        }
        return part(WorldCodec.encode(new Block(cell, events, leaves, arrivals, OptionalInt.empty())).toBuilder()
                .setRests(PoseCodec.encode(rests))
                .build());
    }

    private static ByteString part(Wire.Block block) {
        return Wire.Frame.newBuilder().addBlocks(block).build().toByteString();
    }

    private List<ByteString> posesOf(Cell cell) {
        List<Pose> stirring = population.stirringIn(cell);
        var parts = new ArrayList<ByteString>();
        for (int first = 0; first < stirring.size(); first += PoseCodec.POSES_IN_PART) {
            List<Pose> some = stirring.subList(first, Math.min(stirring.size(), first + PoseCodec.POSES_IN_PART));
            parts.add(Wire.Poses.newBuilder()
                    .addLists(PoseCodec.encode(some))
                    .build()
                    .toByteString());
        }
        return parts;
    }

    // Any five-by-five square of cells spreads evenly over the 25 frames of a second.
    static boolean isChecksumDue(int x, int y, long frame) {
        return Math.floorMod(frame + x + 5L * y, Frames.PER_SECOND) == 0;
    }

    private ByteString stateSnapshotOf(Cell cell) {
        return Wire.Frame.newBuilder()
                .addSnapshots(WorldCodec.encode(cell, population.unitsIn(cell)))
                .build()
                .toByteString();
    }
}
