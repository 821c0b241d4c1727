package dev.ninegrid.client.download;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Collects the files of one manifest from memory, the disk cache and the server, and retries interrupted downloads. */
final class ManifestDownload {
    private static final int TRIES_WITHOUT_PROGRESS = 5;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private final NetworkContext net;
    private final FileCache cache;
    private final Map<ByteString, ByteString> contentByHash;
    private final DoubleConsumer progress;
    private final Runnable onDone;
    private final Consumer<ClientException> onFailure;
    private final Map<ByteString, DownloadConnection.PartialFile> parts = new LinkedHashMap<>();
    private @Nullable ByteString key;
    private @Nullable DownloadConnection download;
    private @Nullable Future<?> retryTimer;
    private boolean stopped;
    private int failures;
    private long bytesWanted;
    private long bytesHeld;

    /** @param contentByHash the complete, verified files; this object adds to the map */
    ManifestDownload(
            NetworkContext net,
            FileCache cache,
            Map<ByteString, ByteString> contentByHash,
            DoubleConsumer progress,
            Runnable onDone,
            Consumer<ClientException> onFailure) {
        this.net = net;
        this.cache = cache;
        this.contentByHash = contentByHash;
        this.progress = progress;
        this.onDone = onDone;
        this.onFailure = onFailure;
    }

    void begin(FileManifest manifest) {
        List<Wire.MapInfo.File> missing = manifest.files().stream()
                .filter(file -> !contentByHash.containsKey(file.getSha256()))
                .toList();
        var unused = cache.read(missing)
                .thenAcceptAsync(
                        found -> {
                            if (!stopped) {
                                missing.forEach(file -> addFile(new DownloadConnection.PartialFile(
                                        file, found.getOrDefault(file.getSha256(), ByteString.EMPTY))));
                                resume();
                            }
                        },
                        net.loop());
    }

    private void addFile(DownloadConnection.PartialFile part) {
        if (part.isWhole()) {
            contentByHash.put(part.file.getSha256(), part.content);
        } else if (parts.putIfAbsent(part.file.getSha256(), part) == null) {
            bytesWanted += part.file.getSize();
            bytesHeld += part.content.size();
        }
    }

    /** @param newKey the key for the file service; null while the client is not connected to a gate */
    void useKey(@Nullable ByteString newKey) {
        key = newKey;
        failures = 0;
        if (!parts.isEmpty()) {
            resume();
        }
    }

    private void resume() {
        closeConnection();
        if (parts.isEmpty()) {
            onDone.run();
        } else if (key != null) {
            download = new DownloadConnection(net, parts.values(), this::onPiece, this::interrupted);
            download.begin(key);
        }
    }

    private void onPiece(DownloadConnection.Piece piece) {
        DownloadConnection.PartialFile part = piece.part();
        ByteString hash = part.file.getSha256();
        cache.write(hash, part.content.size(), piece.data());
        part.content = part.content.concat(piece.data());
        bytesHeld += piece.data().size();
        failures = 0;
        if (part.isWhole() && !ContentHash.of(part.content).equals(hash)) {
            onHashMismatch(part);
            return;
        }
        if (part.isWhole()) {
            parts.remove(hash);
            contentByHash.put(hash, part.content);
        }
        if (parts.isEmpty()) {
            resume();
        } else {
            progress.accept((double) bytesHeld / bytesWanted);
        }
    }

    private void onHashMismatch(DownloadConnection.PartialFile damaged) {
        cache.discard(damaged.file.getSha256());
        if (damaged.resumed) {
            bytesHeld -= damaged.content.size();
            parts.put(damaged.file.getSha256(), new DownloadConnection.PartialFile(damaged.file, ByteString.EMPTY));
            resume();
        } else {
            onFailure.accept(new ClientException(
                    UserMessage.of("A file of the map arrived damaged. Join again to fetch it anew.")));
        }
    }

    private void interrupted(ClientException cause) {
        if (++failures < TRIES_WITHOUT_PROGRESS) {
            retryTimer = net.after(RETRY_DELAY, this::resume);
        } else {
            onFailure.accept(new ClientException(
                    cause.trouble(), UserMessage.of("The map could not be downloaded. %s", cause.userMessage())));
        }
    }

    private void closeConnection() {
        if (download != null) {
            download.stop();
        }
        if (retryTimer != null) {
            retryTimer.cancel(false);
        }
    }

    void stop() {
        stopped = true;
        closeConnection();
    }
}
