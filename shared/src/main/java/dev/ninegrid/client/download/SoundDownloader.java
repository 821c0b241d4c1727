package dev.ninegrid.client.download;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.protocol.GameFileLists;
import dev.ninegrid.protocol.wire.Wire;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Downloads the sounds that are asked for, one request after another. Unlike art, they are not all needed at once: a
 * player needs only the music of the map that they are on.
 */
public final class SoundDownloader {
    private final NetworkContext net;
    private final Executor worker;
    private final FileCache cache;
    private final Consumer<Map<ByteString, ByteString>> onDownloaded;
    private final Map<ByteString, ByteString> contentByHash = new HashMap<>();
    private final Queue<SoundRequest> requests = new ArrayDeque<>();
    private Wire.GameInfo game = Wire.GameInfo.getDefaultInstance();
    private @Nullable ByteString key;
    private @Nullable ManifestDownload download;

    /** The files are chosen when the request's turn comes, because the game may be reloaded before then. */
    private record SoundRequest(
            Function<Wire.GameInfo, List<Wire.MapInfo.File>> files, CompletableFuture<Map<String, byte[]>> result) {}

    /** @param onDownloaded receives all the sounds that are held, by content hash, after each request */
    public SoundDownloader(
            NetworkContext net, Executor worker, FileCache cache, Consumer<Map<ByteString, ByteString>> onDownloaded) {
        this.net = net;
        this.worker = worker;
        this.cache = cache;
        this.onDownloaded = onDownloaded;
    }

    /** Sets the key to the file service. Null suspends a running download until the next key arrives. */
    public void useKey(@Nullable ByteString newKey) {
        if (!Objects.equals(key, newKey)) {
            key = newKey;
            if (download != null) {
                download.useKey(newKey);
            }
        }
    }

    /** Sets the server's current game. A running download switches to it. */
    public void announce(Wire.GameInfo current) {
        game = current;
        contentByHash
                .keySet()
                .retainAll(GameFileLists.sounds(current).stream()
                        .map(Wire.MapInfo.File::getSha256)
                        .collect(Collectors.toSet()));
        startNext();
    }

    /** The result has the content of each chosen file by its name. */
    public void fetch(
            Function<Wire.GameInfo, List<Wire.MapInfo.File>> files, CompletableFuture<Map<String, byte[]>> result) {
        requests.add(new SoundRequest(files, result));
        if (download == null) {
            startNext();
        }
    }

    /** Fails all requests. */
    public void fail(ClientException cause) {
        stopDownload();
        while (!requests.isEmpty()) {
            requests.remove().result().completeExceptionally(cause);
        }
    }

    private void startNext() {
        stopDownload();
        if (requests.isEmpty()) {
            return;
        }
        try {
            // The limits apply to all sounds together, since all may come to be held.
            new FileManifest("", GameFileLists.sounds(game)).needed();
        } catch (ClientException refusal) {
            fail(refusal);
            return;
        }
        var wanted = new FileManifest("", requests.element().files().apply(game));
        download = new ManifestDownload(net, cache, contentByHash, share -> {}, () -> finish(wanted), cause -> {
            SoundRequest failed = requests.remove();
            startNext();
            failed.result().completeExceptionally(cause);
        });
        download.useKey(key);
        download.begin(wanted);
    }

    private void finish(FileManifest wanted) {
        SoundRequest request = requests.remove();
        Map<ByteString, ByteString> contents = Map.copyOf(contentByHash);
        onDownloaded.accept(contents);
        // Copying megabytes of music would hold up the frames.
        worker.execute(() -> request.result().complete(wanted.byName(contents)));
        startNext();
    }

    private void stopDownload() {
        if (download != null) {
            download.stop();
            download = null;
        }
    }
}
