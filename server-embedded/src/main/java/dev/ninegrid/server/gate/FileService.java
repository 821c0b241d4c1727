package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.GameFileLists;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Ticker;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Serves map, art and sound files to admitted players, round robin, with a budget per frame so that frames stay on
 * time. It runs on the control thread, so the budget is for the whole process.
 */
final class FileService implements NetworkService {
    private static final int BYTES_PER_FRAME = 1024 * 1024;

    /** Charged to the budget for each message in addition to its data, so that many tiny pieces are paced too. */
    private static final int MESSAGE_COST = 4 * 1024;

    /**
     * Encryption is many times slower until the JIT has compiled it, so a byte budget alone would not bound the time.
     */
    private static final long NANOS_PER_FRAME = FrameRate.PERIOD.toNanos() / 4;

    private final EventExecutor loop;
    private final Ticker ticker;
    private final SecretTokens secrets = new SecretTokens();
    private final Set<ByteString> keys = new HashSet<>();
    private final Map<ByteString, Upload> uploads = new HashMap<>();
    private final Set<Upload> queue = new LinkedHashSet<>();
    private final AtomicBoolean refillQueued = new AtomicBoolean();
    private volatile Map<ByteString, ByteString> contentByHash = Map.of();
    /** By map name. The game's art and sounds are under the empty name. */
    private final Map<String, OfferedFiles> offers = new HashMap<>();

    private volatile long refilledAtNanos;
    private int bytesLeft;
    private long nanosLeft;

    private record OfferedFiles(List<Wire.MapInfo.File> listed, List<ByteString> contents) {}

    FileService(EventExecutor loop) {
        this.loop = loop;
        ticker = loop.ticker();
        refilledAtNanos = ticker.nanoTime() - FrameRate.PERIOD.toNanos();
    }

    /** A key opens one connection at a time, until it is revoked. */
    ByteString newKey() {
        ByteString key = secrets.next();
        keys.add(key);
        return key;
    }

    void revoke(ByteString key) {
        keys.remove(key);
        closeUpload(key);
    }

    private void closeUpload(ByteString key) {
        Upload upload = uploads.get(key);
        if (upload != null) {
            upload.peer.close(
                    Code.LOGGED_OUT, UserMessage.of("This download's key has ended, or is in use elsewhere."));
        }
    }

    @Override
    public ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) throws DisconnectException {
        if (!keys.contains(hello.getTicket())) {
            throw new DisconnectException(
                    Code.BAD_TICKET, "Files are only for players. Log in first, and bring the gate's key.");
        }
        closeUpload(hello.getTicket());
        peer.awaitLogin(false);
        var upload = new Upload(peer, hello.getTicket());
        uploads.put(hello.getTicket(), upload);
        return upload;
    }

    /** Call before a frame goes out, since it may name new files. Any thread may call it. */
    void offer(PublishedMap map) {
        offer(map.info().getName(), map.info().getFilesList(), map.files());
    }

    void offer(PublishedGame game) {
        offer("", GameFileLists.all(game.info()), game.files());
    }

    @SuppressWarnings("ReferenceEquality") // It is asked in every frame, and the same map has the same list.
    private synchronized void offer(String name, List<Wire.MapInfo.File> listed, List<ByteString> contents) {
        OfferedFiles before = offers.get(name);
        if (before == null || before.contents() != contents) {
            offers.put(name, new OfferedFiles(listed, contents));
            var all = new HashMap<ByteString, ByteString>();
            for (OfferedFiles offer : offers.values()) {
                for (int index = 0; index < offer.contents().size(); index++) {
                    all.put(
                            offer.listed().get(index).getSha256(),
                            offer.contents().get(index));
                }
            }
            contentByHash = all;
        }
    }

    /** Refills the budget, about once per frame period however many zones send frames. Any thread may call it. */
    void afterFrame() {
        if (ticker.nanoTime() - refilledAtNanos >= FrameRate.PERIOD.toNanos() * 3 / 4
                && refillQueued.compareAndSet(false, true)) {
            loop.execute(this::refill);
        }
    }

    private void refill() {
        refilledAtNanos = ticker.nanoTime();
        refillQueued.set(false);
        bytesLeft = BYTES_PER_FRAME;
        nanosLeft = NANOS_PER_FRAME;
        uploads.values().stream().filter(upload -> !upload.pieces.isEmpty()).forEach(queue::add);
        sendSome();
    }

    /** An upload whose socket is full leaves the queue until the next frame. */
    private void sendSome() {
        while (bytesLeft > 0 && nanosLeft > 0 && !queue.isEmpty()) {
            Upload next = queue.iterator().next();
            queue.remove(next);
            if (next.peer.writer().hasRoomToSpare()) {
                long start = ticker.nanoTime();
                ByteString piece = next.pieces.remove();
                if (!next.pieces.isEmpty()) {
                    queue.add(next);
                }
                next.peer
                        .writer()
                        .send(Wire.ServerMessage.newBuilder()
                                .setFileChunk(Wire.FileChunk.newBuilder().setData(piece)));
                bytesLeft -= piece.size() + MESSAGE_COST;
                nanosLeft -= ticker.nanoTime() - start;
            }
        }
    }

    private ByteString pieceFor(Wire.Fetch fetch) throws DisconnectException {
        ByteString content = contentByHash.get(fetch.getSha256());
        long end = Integer.toUnsignedLong(fetch.getOffset()) + Integer.toUnsignedLong(fetch.getLength());
        if (content == null || end > content.size()) {
            throw new DisconnectException(
                    Code.NO_SUCH_FILE,
                    "The server has no such file, or none so long. Ask for what its latest list holds.");
        }
        if (fetch.getLength() > Protocol.MAX_PIECE_BYTES) {
            throw new DisconnectException(
                    Code.OVERSIZED, "That piece is too long. Ask for at most " + Protocol.MAX_PIECE_BYTES + " bytes.");
        }
        return content.substring(fetch.getOffset(), (int) end);
    }

    private final class Upload implements ConnectionHandler {
        final PeerConnection peer;
        final ByteString key;
        final Queue<ByteString> pieces = new ArrayDeque<>();

        Upload(PeerConnection peer, ByteString key) {
            this.peer = peer;
            this.key = key;
        }

        @Override
        public void receive(Wire.ClientMessage message) throws DisconnectException {
            if (message.hasPing()) {
                peer.answer(message.getPing());
            } else if (message.hasFetch()) {
                if (pieces.size() >= Protocol.MAX_PIECES_AWAITED) {
                    throw new DisconnectException(
                            Code.FLOODING,
                            "Too many pieces at once. Await at most " + Protocol.MAX_PIECES_AWAITED + ".");
                }
                pieces.add(pieceFor(message.getFetch()));
                queue.add(this);
                sendSome();
            }
        }

        @Override
        public boolean limitsRateOf(Wire.ClientMessage message) {
            return message.hasFetch();
        }

        @Override
        public void ended(boolean linkLost) {
            uploads.remove(key, this);
            queue.remove(this);
        }
    }
}
