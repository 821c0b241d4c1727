package dev.ninegrid.server.zone.replication;

import dev.ninegrid.protocol.FramePacker;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.zone.aoi.AoiGrid;
import dev.ninegrid.server.zone.aoi.AoiLayer;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.TintFade;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Builds one finished frame into a batch for each gate. Each block and snapshot is encoded once, however many players
 * see it.
 */
public final class FrameBatchBuilder {
    private final long frame;
    private final PublishedMap map;
    private final AoiGrid aoi;
    private final TintFade tint;
    private final Map<GateLink, GateBatch> batches = new LinkedHashMap<>();
    private final FramePacker packer;
    private final LayerEncoder shared;
    private final Map<AoiLayer, LayerEncoder> hidden = new HashMap<>();

    private static final class GateBatch {
        final LayerEncoder.Demand demand = new LayerEncoder.Demand();
        final List<HiddenView> hiddenViews = new ArrayList<>();
        final IntObjectMap<Wire.Frame> headers = new IntObjectHashMap<>();
        final IntObjectMap<Wire.SearchTrace> traces = new IntObjectHashMap<>();
    }

    /** What one connection needs of its audience's layer. */
    private record HiddenView(int connectionId, LayerEncoder encoder, LayerEncoder.Demand demand) {}

    public FrameBatchBuilder(long frame, PublishedMap map, AoiGrid aoi, TintFade tint) {
        this.tint = tint;
        this.frame = frame;
        this.map = map;
        this.aoi = aoi;
        packer = new FramePacker(new CellGrid(map.info().getCellSize()));
        shared = new LayerEncoder(frame, aoi.shared(), packer, null);
    }

    /** Adds a connected player's header, and marks the cells that they see. */
    public void include(PlayerView view, PlayerEntity player) {
        GateBatch batch = batches.computeIfAbsent(view.gate(), gate -> new GateBatch());
        Entity viewer = view.viewer(player);
        AoiLayer hiddenLayer = aoi.hiddenLayerOf(viewer.audience());
        view.setAudience(viewer.audience(), hiddenLayer != null);

        Wire.Frame header = view.nextHeader(player, frame, tint);
        if (header != null) {
            batch.headers.put(view.connectionId(), header);
        }
        List<Cell> newCells = view.takeNewCells();
        batch.demand.add(view, newCells);
        if (hiddenLayer != null && encoderOf(hiddenLayer).affects(view.centre())) {
            var demand = new LayerEncoder.Demand();
            demand.add(view, newCells);
            batch.hiddenViews.add(new HiddenView(view.connectionId(), encoderOf(hiddenLayer), demand));
        }
        SearchTrace trace = player.movement().takeTrace();
        if (trace != null) {
            batch.traces.put(view.connectionId(), WorldCodec.encode(trace));
        }
        if (view.wantsChecksumEveryFrame() && view.receives(SyncStream.FRAMES)) {
            // Extra checksums in the shared blocks would show everyone which cell a hidden viewer is in.
            (hiddenLayer != null && viewer.isHidden() ? encoderOf(hiddenLayer) : shared).addChecksums(view.centre());
        }
    }

    private LayerEncoder encoderOf(AoiLayer hiddenLayer) {
        return hidden.computeIfAbsent(hiddenLayer, layer -> new LayerEncoder(frame, layer, packer, shared));
    }

    /**
     * Encodes the watched cells' blocks, and hands each gate its batch.
     *
     * @param age gives the nanoseconds since the frame was due
     */
    public void deliver(LongSupplier age) {
        batches.forEach((gate, batch) -> {
            FrameBatch.Layer forAll = shared.encode(batch.demand);
            var byConnection = new IntObjectHashMap<FrameBatch.Layer>();
            for (HiddenView view : batch.hiddenViews) {
                byConnection.put(view.connectionId(), view.encoder().encode(view.demand()));
            }
            gate.deliver(
                    new FrameBatch(frame, age.getAsLong(), map, batch.headers, forAll, byConnection, batch.traces));
        });
    }

    /**
     * Each cell's checksum is due once a second. Any five-by-five square of cells is spread evenly over the 25 frames.
     */
    public static boolean isChecksumDue(int x, int y, long frame) {
        return Math.floorMod(frame + x + 5L * y, FrameRate.PER_SECOND) == 0;
    }
}
