package dev.ninegrid.server.cluster;

import com.google.protobuf.ByteString;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Batch.Piece;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.world.Cell;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Converts a {@link FrameBatch} to and from protobuf. Its pieces are already encoded, and are copied unchanged. */
public final class BatchCodec {
    private BatchCodec() {}

    static Nodes.Batch.Builder encode(FrameBatch batch) {
        Wire.MapInfo map = batch.map().info();
        var wire = Nodes.Batch.newBuilder()
                .setZone(map.getZone())
                .setMap(map.getName())
                .setInstance(map.getInstance())
                .setFrame(batch.frame())
                .setAgeMicros(Journal.shortMicros(batch.ageNanos()))
                .putAllHeaders(batch.headers())
                .putAllTraces(batch.traces())
                .setShared(encode(batch.shared()));
        batch.hidden().forEach((connection, layer) -> wire.putHidden(connection, encode(layer)));
        return wire;
    }

    private static Nodes.Batch.Layer encode(FrameBatch.Layer layer) {
        var wire = Nodes.Batch.Layer.newBuilder();
        layer.blocks().forEach((cell, block) -> {
            Piece.Builder piece = piece(cell).addParts(block.common()).addParts(block.checksum());
            block.entrants()
                    .forEach(entrant -> piece.addEntrants(piece(entrant.from()).addParts(entrant.arrival())));
            wire.addBlocks(piece);
        });
        layer.poses().forEach((cell, parts) -> {
            if (!parts.isEmpty()) {
                wire.addPoses(piece(cell).addAllParts(parts));
            }
        });
        return wire.addAllStateBlocks(piecesOf(layer.stateBlocks()))
                .addAllSnapshots(piecesOf(layer.snapshotsFor(SyncStream.FRAMES)))
                .addAllStateSnapshots(piecesOf(layer.snapshotsFor(SyncStream.STATE)))
                .build();
    }

    private static Piece.Builder piece(Cell cell) {
        return Piece.newBuilder().setX(cell.x()).setY(cell.y());
    }

    private static List<Piece> piecesOf(Map<Cell, ByteString> byCell) {
        return byCell.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .map(entry -> piece(entry.getKey()).addParts(entry.getValue()).build())
                .toList();
    }

    /** Decodes a batch that arrived at this node {@code waitedNanos} ago. */
    public static FrameBatch decode(Nodes.Batch wire, PublishedMap map, long waitedNanos) {
        var hidden = new IntObjectHashMap<FrameBatch.Layer>();
        wire.getHiddenMap().forEach((connection, layer) -> hidden.put(connection, decode(layer)));
        return new FrameBatch(
                wire.getFrame(),
                TimeUnit.MICROSECONDS.toNanos(wire.getAgeMicros()) + waitedNanos,
                map,
                byConnection(wire.getHeadersMap()),
                decode(wire.getShared()),
                hidden,
                byConnection(wire.getTracesMap()));
    }

    private static FrameBatch.Layer decode(Nodes.Batch.Layer wire) {
        return new FrameBatch.Layer(
                byCell(wire.getBlocksList(), BatchCodec::blockOf),
                byCell(wire.getStateBlocksList(), BatchCodec::onlyPartOf),
                byCell(wire.getPosesList(), Piece::getPartsList),
                Map.of(
                        SyncStream.FRAMES, byCell(wire.getSnapshotsList(), BatchCodec::onlyPartOf),
                        SyncStream.STATE, byCell(wire.getStateSnapshotsList(), BatchCodec::onlyPartOf)));
    }

    private static FrameBatch.PackedBlock blockOf(Piece piece) {
        return new FrameBatch.PackedBlock(
                piece.getParts(0),
                piece.getParts(1),
                piece.getEntrantsList().stream()
                        .map(entrant -> new FrameBatch.CellArrival(cellOf(entrant), onlyPartOf(entrant)))
                        .toList());
    }

    private static ByteString onlyPartOf(Piece piece) {
        return piece.getParts(0);
    }

    private static Cell cellOf(Piece piece) {
        return new Cell(piece.getX(), piece.getY());
    }

    private static <T> Map<Cell, T> byCell(List<Piece> pieces, Function<Piece, T> content) {
        return pieces.stream().collect(Collectors.toMap(BatchCodec::cellOf, content));
    }

    private static <T> IntObjectMap<T> byConnection(Map<Integer, T> wire) {
        var byConnection = new IntObjectHashMap<T>();
        byConnection.putAll(wire);
        return byConnection;
    }
}
