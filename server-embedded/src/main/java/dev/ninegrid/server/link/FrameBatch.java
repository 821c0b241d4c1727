package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import io.netty.util.collection.IntObjectMap;
import java.util.List;
import java.util.Map;

/**
 * One frame, for all the players of one gate. Each piece is encoded once, whoever sees it.
 *
 * @param ageNanos how long after the frame was due the zone had it ready
 * @param headers by seat number, for the players who have news of their own
 * @param blocks frame sync's, of the watched cells where there is anything to tell
 * @param stateBlocks state sync's, as parts of a frame message
 * @param poses parts of a poses message, in the frames of state sync's snapshots
 * @param snapshots for each feed, of the cells that are new to someone's view
 * @param traces by seat number, for the players who asked how their paths were found
 */
public record FrameBatch(
        long frame,
        long ageNanos,
        PublishedMap map,
        IntObjectMap<Wire.Frame> headers,
        Map<Cell, PackedBlock> blocks,
        Map<Cell, ByteString> stateBlocks,
        Map<Cell, List<ByteString>> poses,
        Map<SyncStream, Map<Cell, ByteString>> snapshots,
        IntObjectMap<Wire.SearchTrace> traces) {

    /** What all its viewers get, and the arrivals that only those need who do not watch where the unit came from. */
    public record PackedBlock(ByteString common, List<CellArrival> entrants) {}

    public record CellArrival(Cell from, ByteString arrival) {}
}
