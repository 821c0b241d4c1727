package dev.ninegrid.server.zone;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.Feed;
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
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns one finished frame into a batch for each gate. Each block and snapshot is encoded once, whoever sees it. */
final class Replication {
    private final long frame;
    private final PublishedMap map;
    private final Population population;
    private final Map<GateLink, Draft> drafts = new LinkedHashMap<>();
    private final Set<Cell> debugged = new HashSet<>();
    private final Map<Cell, ByteString> blocks = new HashMap<>();
    private final Map<Cell, ByteString> stateBlocks = new HashMap<>();
    private final Map<Cell, List<ByteString>> poses = new HashMap<>();
    private final Map<Cell, ByteString> snapshots = new HashMap<>();

    private static final class Draft {
        final Set<Cell> frameCentres = new HashSet<>();
        final Set<Cell> stateCentres = new HashSet<>();
        final Map<Integer, Wire.Frame> headers = new HashMap<>();
        final Map<Cell, ByteString> snapshots = new HashMap<>();
        final Map<Integer, Wire.SearchTrace> traces = new HashMap<>();
    }

    Replication(long frame, PublishedMap map, Population population) {
        this.frame = frame;
        this.map = map;
        this.population = population;
    }

    void include(Seat seat, Viewer viewer, Avatar avatar) {
        Draft draft = drafts.computeIfAbsent(seat.gate(), gate -> new Draft());

        Wire.Frame header = viewer.follow(
                avatar, frame, cell -> draft.snapshots.put(cell, snapshots.computeIfAbsent(cell, this::snapshotOf)));
        Cell centre = viewer.centre();
        if (viewer.takes(Feed.FRAMES)) {
            draft.frameCentres.add(centre);
        }
        if (viewer.takes(Feed.STATE)) {
            draft.stateCentres.add(centre);
        }
        if (header != null) {
            draft.headers.put(seat.number(), header);
        }
        SearchTrace trace = avatar.walker().takeTrace();
        if (trace != null) {
            draft.traces.put(seat.number(), WorldCodec.encode(trace));
        }
        if (viewer.wantsChecksumEveryFrame() && viewer.takes(Feed.FRAMES)) {
            debugged.addAll(centre.view());
        }
    }

    void deliver() {
        drafts.forEach((gate, draft) -> gate.deliver(new FrameBatch(
                frame,
                map,
                draft.headers,
                Map.of(
                        Feed.FRAMES, watched(draft.frameCentres, blocks, this::blockOf),
                        Feed.STATE, watched(draft.stateCentres, stateBlocks, this::stateBlockOf)),
                PoseCodec.isSnapshotFrame(frame) ? watched(draft.stateCentres, poses, this::posesOf) : Map.of(),
                draft.snapshots,
                draft.traces)));
    }

    private static <T> Map<Cell, T> watched(Set<Cell> centres, Map<Cell, T> encoded, Function<Cell, T> encode) {
        var watched = new HashMap<Cell, T>();
        for (Cell centre : centres) {
            centre.view().forEach(cell -> watched.put(cell, encoded.computeIfAbsent(cell, encode)));
        }
        return watched;
    }

    private ByteString blockOf(Cell cell) {
        Block block = population.blockOf(cell, isChecksumDue(cell, frame) || debugged.contains(cell));
        return block == null ? ByteString.EMPTY : part(WorldCodec.encode(block));
    }

    private ByteString stateBlockOf(Cell cell) {
        Block block = population.blockOf(cell, false);
        List<Integer> leaves = block == null ? List.of() : block.leaves();
        // State sync moves nothing by commands, so a unit that is altered or teleported arrives anew.
        List<Unit> arrivals = Stream.concat(
                        block == null ? Stream.empty() : block.arrivals().stream(), population.alteredIn(cell).stream())
                .toList();
        List<Command> events = Stream.concat(
                        block == null
                                ? Stream.empty()
                                : block.commands().stream().filter(Command.Show.class::isInstance),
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
    static boolean isChecksumDue(Cell cell, long frame) {
        return Math.floorMod(frame + cell.x() + 5L * cell.y(), Frames.PER_SECOND) == 0;
    }

    private ByteString snapshotOf(Cell cell) {
        return Wire.Frame.newBuilder()
                .addSnapshots(WorldCodec.encode(cell, population.unitsIn(cell)))
                .build()
                .toByteString();
    }
}
