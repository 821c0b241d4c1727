package dev.ninegrid.client;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Gets the files of one manifest together: from memory, from the cache, and the rest in as many downloads as it takes. */
final class Gathering {
    private static final int TRIES_WITHOUT_PROGRESS = 5;
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Uplink uplink;
    private final FileCache cache;
    private final Map<ByteString, ByteString> contentByHash;
    private final DoubleConsumer progress;
    private final Runnable onDone;
    private final Consumer<ClientException> onFailure;
    private final Map<ByteString, Download.Part> parts = new LinkedHashMap<>();
    private @Nullable ByteString key;
    private @Nullable Download download;
    private @Nullable Future<?> pause;
    private boolean over;
    private int failures;
    private long bytesWanted;
    private long bytesHeld;

    /** @param contentByHash the whole, checked files so far, to which it adds */
    Gathering(
            Uplink uplink,
            FileCache cache,
            Map<ByteString, ByteString> contentByHash,
            DoubleConsumer progress,
            Runnable onDone,
            Consumer<ClientException> onFailure) {
        this.uplink = uplink;
        this.cache = cache;
        this.contentByHash = contentByHash;
        this.progress = progress;
        this.onDone = onDone;
        this.onFailure = onFailure;
    }

    void begin(Manifest manifest) {
        List<Wire.MapInfo.File> lacking = manifest.files().stream()
                .filter(file -> !contentByHash.containsKey(file.getSha256()))
                .toList();
        var unused = cache.read(lacking)
                .thenAcceptAsync(
                        found -> {
                            if (!over) {
                                lacking.forEach(file -> note(new Download.Part(
                                        file, found.getOrDefault(file.getSha256(), ByteString.EMPTY))));
                                carryOn();
                            }
                        },
                        uplink.loop());
    }

    private void note(Download.Part part) {
        if (part.isWhole()) {
            contentByHash.put(part.file.getSha256(), part.content);
        } else if (parts.putIfAbsent(part.file.getSha256(), part) == null) {
            bytesWanted += part.file.getSize();
            bytesHeld += part.content.size();
        }
    }

    /** @param newKey opens the files service; null while the client has no gate */
    void useKey(@Nullable ByteString newKey) {
        key = newKey;
        failures = 0;
        if (!parts.isEmpty()) {
            carryOn();
        }
    }

    private void carryOn() {
        halt();
        if (parts.isEmpty()) {
            onDone.run();
        } else if (key != null) {
            download = new Download(uplink, parts.values(), this::take, this::interrupted);
            download.begin(key);
        }
    }

    private void take(Download.Piece piece) {
        Download.Part part = piece.part();
        ByteString hash = part.file.getSha256();
        cache.write(hash, part.content.size(), piece.data());
        part.content = part.content.concat(piece.data());
        bytesHeld += piece.data().size();
        failures = 0;
        if (part.isWhole() && !ContentHash.of(part.content).equals(hash)) {
            refuse(part);
            return;
        }
        if (part.isWhole()) {
            parts.remove(hash);
            contentByHash.put(hash, part.content);
        }
        if (parts.isEmpty()) {
            carryOn();
        } else {
            progress.accept((double) bytesHeld / bytesWanted);
        }
    }

    private void refuse(Download.Part damaged) {
        cache.discard(damaged.file.getSha256());
        if (damaged.resumed) {
            bytesHeld -= damaged.content.size();
            parts.put(damaged.file.getSha256(), new Download.Part(damaged.file, ByteString.EMPTY));
            carryOn();
        } else {
            onFailure.accept(new ClientException("A file of the map arrived damaged. Join again to fetch it anew."));
        }
    }

    private void interrupted(ClientException cause) {
        if (++failures < TRIES_WITHOUT_PROGRESS) {
            pause = uplink.after(PAUSE, this::carryOn);
        } else {
            onFailure.accept(
                    new ClientException(cause.trouble(), "The map could not be downloaded. " + cause.getMessage()));
        }
    }

    private void halt() {
        if (download != null) {
            download.stop();
        }
        if (pause != null) {
            pause.cancel(false);
        }
    }

    void stop() {
        over = true;
        halt();
    }
}
