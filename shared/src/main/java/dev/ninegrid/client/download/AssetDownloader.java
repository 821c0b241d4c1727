package dev.ninegrid.client.download;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.game.GameArt;
import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Downloads and opens the server's current map or art for all callers. Files are kept by content hash, so a reload
 * downloads only what changed.
 */
public final class AssetDownloader<T> {
    private final NetworkContext net;
    private final Executor worker;
    private final FileCache cache;
    private final Map<ByteString, ByteString> contentByHash = new HashMap<>();
    private final Opener<T> opener;
    private final List<FetchRequest<T>> requests = new ArrayList<>();
    private Consumer<Map<ByteString, ByteString>> onDownloaded = contents -> {};
    private @Nullable FileManifest manifest;
    private @Nullable ByteString key;
    private @Nullable ManifestDownload manifestDownload;
    private @Nullable CompletableFuture<T> opened;

    private record FetchRequest<T>(CompletableFuture<T> result, DoubleConsumer progress) {}

    /** Decodes the downloaded files. It is slow, so it runs on a worker thread. */
    public interface Opener<T> {
        T open(String main, Map<String, byte[]> files) throws ClientException;
    }

    private AssetDownloader(NetworkContext net, Executor worker, FileCache cache, Opener<T> opener) {
        this.opener = opener;
        this.net = net;
        this.worker = worker;
        this.cache = cache;
    }

    public static AssetDownloader<GameMap> ofMaps(NetworkContext net, Executor worker, FileCache cache) {
        return new AssetDownloader<>(net, worker, cache, AssetDownloader::openMap);
    }

    public static AssetDownloader<GameArt> ofArt(NetworkContext net, Executor worker, FileCache cache) {
        return new AssetDownloader<>(net, worker, cache, (main, files) -> openArt(files));
    }

    public static GameMap openMap(String main, Map<String, byte[]> files) throws ClientException {
        try {
            return Maps.open(MapBundle.of(main, files));
        } catch (MapException | RuntimeException e) {
            throw new ClientException(UserMessage.of("The server's map does not open here. %s", e.getMessage()));
        }
    }

    public static GameArt openArt(Map<String, byte[]> files) throws ClientException {
        try {
            return GameArt.decode(files);
        } catch (GameException e) {
            throw new ClientException(UserMessage.of("The server's art does not open here. %s", e.getMessage()));
        }
    }

    /** Sets the listener that receives each completed set of files, keyed by content hash. */
    public void onDownloaded(Consumer<Map<ByteString, ByteString>> listener) {
        onDownloaded = listener;
    }

    public void useKey(@Nullable ByteString filesKey) {
        if (!Objects.equals(key, filesKey)) {
            key = filesKey;
            if (manifestDownload != null) {
                manifestDownload.useKey(filesKey);
            }
        }
    }

    /** Suspends a running download until the next key arrives, when it resumes. */
    public void pause() {
        useKey(null);
    }

    /** Sets the server's current list of files. A running download switches to it. */
    public void announce(FileManifest current) {
        if (current.equals(manifest)) {
            return;
        }
        manifest = current;
        opened = null;
        stopDownload();
        contentByHash
                .keySet()
                .retainAll(current.files().stream()
                        .map(Wire.MapInfo.File::getSha256)
                        .collect(Collectors.toSet()));
        startDownload();
    }

    /** Requests the current files. All requests for the same files share one download and one result. */
    public void fetch(CompletableFuture<T> result, DoubleConsumer progress) {
        requests.add(new FetchRequest<>(result, progress));
        if (opened != null) {
            completeRequests(opened);
        } else if (manifestDownload == null) {
            startDownload();
        }
    }

    private void startDownload() {
        FileManifest listed = manifest;
        if (listed == null || requests.isEmpty()) {
            return;
        }
        try {
            FileManifest wanted = listed.needed();
            manifestDownload = new ManifestDownload(
                    net,
                    cache,
                    contentByHash,
                    share -> requests.forEach(request -> request.progress().accept(share)),
                    () -> open(wanted),
                    this::fail);
            manifestDownload.useKey(key);
            manifestDownload.begin(wanted);
        } catch (ClientException refusal) {
            fail(refusal);
        }
    }

    private void open(FileManifest wanted) {
        stopDownload();
        var result = new CompletableFuture<T>();
        opened = result;
        Map<ByteString, ByteString> contents = Map.copyOf(contentByHash);
        onDownloaded.accept(contents);
        completeRequests(result);
        worker.execute(() -> {
            try {
                result.complete(opener.open(wanted.main(), wanted.byName(contents)));
            } catch (ClientException failure) {
                result.completeExceptionally(failure);
            }
        });
    }

    private void completeRequests(CompletableFuture<T> result) {
        for (FetchRequest<T> request : takeRequests()) {
            request.progress().accept(1);
            var unused = result.handle((opening, failure) -> failure == null
                    ? request.result().complete(opening)
                    : request.result().completeExceptionally(failure));
        }
    }

    public void fail(ClientException cause) {
        stopDownload();
        takeRequests().forEach(request -> request.result().completeExceptionally(cause));
    }

    private void stopDownload() {
        if (manifestDownload != null) {
            manifestDownload.stop();
            manifestDownload = null;
        }
    }

    private List<FetchRequest<T>> takeRequests() {
        List<FetchRequest<T>> taken = List.copyOf(requests);
        requests.clear();
        return taken;
    }
}
