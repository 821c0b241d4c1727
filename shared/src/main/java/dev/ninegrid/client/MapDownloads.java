package dev.ninegrid.client;

import com.google.protobuf.ByteString;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives the server's current map to all who ask. It keeps files by content, so a reload brings only what changed. */
final class MapDownloads {
    private final Uplink uplink;
    private final Executor worker;
    private final FileCache cache;
    private final Map<ByteString, ByteString> contentByHash = new HashMap<>();
    private final List<Wish> wishes = new ArrayList<>();
    private Wire.@Nullable MapInfo map;
    private @Nullable ByteString key;
    private @Nullable Gathering gathering;
    private @Nullable CompletableFuture<GameMap> opened;

    private record Wish(CompletableFuture<GameMap> result, DoubleConsumer progress) {}

    /** @param worker opens the map */
    MapDownloads(Uplink uplink, Executor worker, FileCache cache) {
        this.uplink = uplink;
        this.worker = worker;
        this.cache = cache;
    }

    void useKey(@Nullable ByteString filesKey) {
        if (!Objects.equals(key, filesKey)) {
            key = filesKey;
            if (gathering != null) {
                gathering.useKey(filesKey);
            }
        }
    }

    /** A download waits for the next key, and then carries on where it was. */
    void pause() {
        useKey(null);
    }

    /** Takes note of the server's current map. A download under way turns to this one. */
    void announce(Wire.MapInfo current) {
        if (map != null
                && map.getMainFile().equals(current.getMainFile())
                && map.getFilesList().equals(current.getFilesList())) {
            return;
        }
        map = current;
        opened = null;
        stopGathering();
        contentByHash
                .keySet()
                .retainAll(current.getFilesList().stream()
                        .map(Wire.MapInfo.File::getSha256)
                        .collect(Collectors.toSet()));
        gather();
    }

    /** All who ask for one set of files share one download and one map. */
    void fetch(CompletableFuture<GameMap> result, DoubleConsumer progress) {
        wishes.add(new Wish(result, progress));
        if (opened != null) {
            grant(opened);
        } else if (gathering == null) {
            gather();
        }
    }

    private void gather() {
        if (map == null || wishes.isEmpty()) {
            return;
        }
        try {
            Manifest manifest = Manifest.of(map);
            gathering = new Gathering(
                    uplink,
                    cache,
                    contentByHash,
                    share -> wishes.forEach(wish -> wish.progress().accept(share)),
                    () -> open(manifest),
                    this::fail);
            gathering.useKey(key);
            gathering.begin(manifest);
        } catch (ClientException refusal) {
            fail(refusal);
        }
    }

    private void open(Manifest manifest) {
        stopGathering();
        var result = new CompletableFuture<GameMap>();
        opened = result;
        grant(result);
        Map<ByteString, ByteString> contents = Map.copyOf(contentByHash);
        worker.execute(() -> {
            try {
                result.complete(manifest.open(contents));
            } catch (ClientException failure) {
                result.completeExceptionally(failure);
            }
        });
    }

    private void grant(CompletableFuture<GameMap> result) {
        for (Wish wish : takeWishes()) {
            wish.progress().accept(1);
            var unused = result.handle((opening, failure) -> failure == null
                    ? wish.result().complete(opening)
                    : wish.result().completeExceptionally(failure));
        }
    }

    void fail(ClientException cause) {
        stopGathering();
        takeWishes().forEach(wish -> wish.result().completeExceptionally(cause));
    }

    private void stopGathering() {
        if (gathering != null) {
            gathering.stop();
            gathering = null;
        }
    }

    private List<Wish> takeWishes() {
        List<Wish> taken = List.copyOf(wishes);
        wishes.clear();
        return taken;
    }
}
