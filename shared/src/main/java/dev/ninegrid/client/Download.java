package dev.ninegrid.client;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fetches some files over one connection to the files service, piece by piece. */
final class Download {
    private final Uplink uplink;
    private final Connection connection;
    private final Consumer<Piece> onPiece;
    private final Queue<Part> unasked;
    private final Queue<Asked> awaited = new ArrayDeque<>();
    private @Nullable DownloadWindow window;
    private int nextOffset = -1;
    private int awaitedBytes;

    /** A file, and as much of its start as has come. */
    static final class Part {
        final Wire.MapInfo.File file;
        ByteString content;

        /** Whether its start is from the cache, and so may be to blame for a wrong hash. */
        boolean resumed;

        Part(Wire.MapInfo.File file, ByteString start) {
            this.file = file;
            content = start;
            resumed = !start.isEmpty();
        }

        boolean isWhole() {
            return content.size() == file.getSize();
        }
    }

    /** The next bytes of a part. */
    record Piece(Part part, ByteString data) {}

    private record Asked(Part part, int length, long atNanos) {}

    Download(Uplink uplink, Collection<Part> parts, Consumer<Piece> onPiece, Consumer<ClientException> onFailure) {
        this.uplink = uplink;
        this.onPiece = onPiece;
        unasked = new ArrayDeque<>(parts);
        connection = new Connection(uplink, this::receive, onFailure);
    }

    void begin(ByteString key) {
        connection.open(
                Wire.Hello.newBuilder().setService(Wire.Hello.Service.FILES).setTicket(key));
        // Pieces are timed, so the first waits until the connection is known to stand.
        connection.ping();
    }

    private void receive(Wire.ServerMessage message) {
        if (window == null) {
            window = new DownloadWindow(uplink.now());
        }
        if (message.hasFileChunk()) {
            Asked asked = awaited.poll();
            ByteString data = message.getFileChunk().getData();
            if (asked == null || asked.length() != data.size()) {
                throw new IllegalArgumentException("a piece of a file that was not asked for");
            }
            awaitedBytes -= asked.length();
            window.arrived(asked.atNanos(), uplink.now());
            onPiece.accept(new Piece(asked.part(), data));
        }
        askForMore(window);
    }

    private void askForMore(DownloadWindow room) {
        while (!unasked.isEmpty() && awaitedBytes < room.bytes() && awaited.size() < Protocol.MAX_PIECES_AWAITED) {
            Part part = unasked.element();
            int offset = nextOffset < 0 ? part.content.size() : nextOffset;
            int length = Math.min(room.pieceBytes(), part.file.getSize() - offset);
            awaited.add(new Asked(part, length, uplink.now()));
            awaitedBytes += length;
            nextOffset = offset + length;
            if (nextOffset == part.file.getSize()) {
                unasked.remove();
                nextOffset = -1;
            }
            connection.send(Wire.ClientMessage.newBuilder()
                    .setFetch(Wire.Fetch.newBuilder()
                            .setSha256(part.file.getSha256())
                            .setOffset(offset)
                            .setLength(length)));
        }
    }

    void stop() {
        connection.hangUp();
    }
}
