package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import io.netty.util.collection.IntObjectMap;
import java.util.List;
import java.util.Map;

/**
 * One frame of one zone, for all the players of one gate. Each piece is encoded once, however many players see it.
 *
 * @param ageNanos how long after the frame was due the zone finished it
 * @param headers by connection id, for the players who have something of their own in this frame
 * @param shared the units that everyone sees
 * @param hidden by connection id, for the players who have hidden units in view. Its checksums and snapshots cover the
 *     shared units too, and replace the shared ones. Everything else is sent in addition
 * @param traces by connection id, for the players who asked how their paths were found
 */
public record FrameBatch(
        long frame,
        long ageNanos,
        PublishedMap map,
        IntObjectMap<Wire.Frame> headers,
        Layer shared,
        IntObjectMap<Layer> hidden,
        IntObjectMap<Wire.SearchTrace> traces) {

    /**
     * The encoded pieces of some units, by cell.
     *
     * @param blocks for frame sync: the blocks of the watched cells in which something happened
     * @param stateBlocks for state sync: parts of a frame message
     * @param poses for state sync: parts of a poses message, in snapshot frames only
     * @param snapshots for each feed, the cells that have just come into some player's view
     */
    public record Layer(
            Map<Cell, PackedBlock> blocks,
            Map<Cell, ByteString> stateBlocks,
            Map<Cell, List<ByteString>> poses,
            Map<SyncStream, Map<Cell, ByteString>> snapshots) {
        public Map<Cell, ByteString> snapshotsFor(SyncStream feed) {
            return snapshots.getOrDefault(feed, Map.of());
        }
    }

    /**
     * One cell's block.
     *
     * @param common for all its viewers
     * @param checksum empty in most frames
     * @param entrants for the viewers who cannot see the unit's old cell
     */
    public record PackedBlock(ByteString common, ByteString checksum, List<CellArrival> entrants) {}

    public record CellArrival(Cell from, ByteString arrival) {}
}
