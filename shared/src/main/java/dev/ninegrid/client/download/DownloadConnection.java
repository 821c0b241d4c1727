package dev.ninegrid.client.download;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.net.ClientConnection;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fetches files piece by piece over one connection to the file service. */
final class DownloadConnection {
    private final NetworkContext net;
    private final ClientConnection connection;
    private final Consumer<Piece> onPiece;
    private final Queue<PartialFile> unrequested;
    private final Queue<RequestedPiece> inFlight = new ArrayDeque<>();
    private @Nullable DownloadCongestionWindow window;
    private int nextOffset = -1;
    private int inFlightBytes;

    /** A file, and the prefix of it that has been received. */
    static final class PartialFile {
        final Wire.MapInfo.File file;
        ByteString content;

        /** Whether the prefix came from the cache, in which case a wrong hash may be the cache's fault. */
        boolean resumed;

        PartialFile(Wire.MapInfo.File file, ByteString start) {
            this.file = file;
            content = start;
            resumed = !start.isEmpty();
        }

        boolean isWhole() {
            return content.size() == file.getSize();
        }
    }

    /** The next bytes of a file. */
    record Piece(PartialFile part, ByteString data) {}

    private record RequestedPiece(PartialFile part, int length, long atNanos) {}

    DownloadConnection(
            NetworkContext net,
            Collection<PartialFile> parts,
            Consumer<Piece> onPiece,
            Consumer<ClientException> onFailure) {
        this.net = net;
        this.onPiece = onPiece;
        unrequested = new ArrayDeque<>(parts);
        connection = new ClientConnection(net, this::receive, onFailure);
    }

    void begin(ByteString key) {
        connection.open(
                Wire.Hello.newBuilder().setService(Wire.Hello.Service.FILES).setTicket(key));
        // Requests are timed, so the first one waits for a pong, which shows that the connection is established.
        connection.ping();
    }

    private void receive(Wire.ServerMessage message) {
        if (window == null) {
            window = new DownloadCongestionWindow(net.now());
        }
        if (message.hasFileChunk()) {
            RequestedPiece requested = inFlight.poll();
            ByteString data = message.getFileChunk().getData();
            if (requested == null || requested.length() != data.size()) {
                throw new IllegalArgumentException("a piece of a file that was not asked for");
            }
            inFlightBytes -= requested.length();
            window.arrived(requested.atNanos(), net.now());
            onPiece.accept(new Piece(requested.part(), data));
        }
        requestMore(window);
    }

    private void requestMore(DownloadCongestionWindow limits) {
        while (!unrequested.isEmpty()
                && inFlightBytes < limits.bytes()
                && inFlight.size() < Protocol.MAX_PIECES_AWAITED) {
            PartialFile part = unrequested.element();
            int offset = nextOffset < 0 ? part.content.size() : nextOffset;
            int length = Math.min(limits.pieceBytes(), part.file.getSize() - offset);
            inFlight.add(new RequestedPiece(part, length, net.now()));
            inFlightBytes += length;
            nextOffset = offset + length;
            if (nextOffset == part.file.getSize()) {
                unrequested.remove();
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
        connection.close();
    }
}
