package dev.ninegrid.client;

import com.google.protobuf.ByteString;
import dev.ninegrid.game.Art;
import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapBundle;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.protocol.wire.Wire;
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

/** Gives the server's current map, or its art, to all who ask. It keeps files by content, so a reload brings only what changed. */
final class Downloads<T> {
    private final Uplink uplink;
    private final Executor worker;
    private final FileCache cache;
    private final Map<ByteString, ByteString> contentByHash = new HashMap<>();
    private final Opener<T> opener;
    private final List<Wish<T>> wishes = new ArrayList<>();
    private Consumer<Map<ByteString, ByteString>> onGathered = contents -> {};
    private @Nullable Manifest manifest;
    private @Nullable ByteString key;
    private @Nullable Gathering gathering;
    private @Nullable CompletableFuture<T> opened;

    private record Wish<T>(CompletableFuture<T> result, DoubleConsumer progress) {}

    /** Takes too long for a network thread. */
    interface Opener<T> {
        T open(String main, Map<String, byte[]> files) throws ClientException;
    }

    private Downloads(Uplink uplink, Executor worker, FileCache cache, Opener<T> opener) {
        this.opener = opener;
        this.uplink = uplink;
        this.worker = worker;
        this.cache = cache;
    }

    static Downloads<GameMap> ofMaps(Uplink uplink, Executor worker, FileCache cache) {
        return new Downloads<>(uplink, worker, cache, Downloads::openMap);
    }

    static Downloads<Art> ofArt(Uplink uplink, Executor worker, FileCache cache) {
        return new Downloads<>(uplink, worker, cache, (main, files) -> openArt(files));
    }

    static GameMap openMap(String main, Map<String, byte[]> files) throws ClientException {
        try {
            return Maps.open(MapBundle.of(main, files));
        } catch (MapException | RuntimeException e) {
            throw new ClientException("The server's map does not open here. " + e.getMessage());
        }
    }

    static Art openArt(Map<String, byte[]> files) throws ClientException {
        try {
            return Art.decode(files);
        } catch (GameException e) {
            throw new ClientException("The server's art does not open here. " + e.getMessage());
        }
    }

    /** Hears of each set of files, by their hashes, once it is complete. */
    void onGathered(Consumer<Map<ByteString, ByteString>> listener) {
        onGathered = listener;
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

    /** Takes note of the server's current files. A download under way turns to these. */
    void announce(Manifest current) {
        if (current.equals(manifest)) {
            return;
        }
        manifest = current;
        opened = null;
        stopGathering();
        contentByHash
                .keySet()
                .retainAll(current.files().stream()
                        .map(Wire.MapInfo.File::getSha256)
                        .collect(Collectors.toSet()));
        gather();
    }

    /** All who ask for one set of files share one download and one result. */
    void fetch(CompletableFuture<T> result, DoubleConsumer progress) {
        wishes.add(new Wish<>(result, progress));
        if (opened != null) {
            grant(opened);
        } else if (gathering == null) {
            gather();
        }
    }

    private void gather() {
        Manifest listed = manifest;
        if (listed == null || wishes.isEmpty()) {
            return;
        }
        try {
            Manifest wanted = listed.needed();
            gathering = new Gathering(
                    uplink,
                    cache,
                    contentByHash,
                    share -> wishes.forEach(wish -> wish.progress().accept(share)),
                    () -> open(wanted),
                    this::fail);
            gathering.useKey(key);
            gathering.begin(wanted);
        } catch (ClientException refusal) {
            fail(refusal);
        }
    }

    private void open(Manifest wanted) {
        stopGathering();
        var result = new CompletableFuture<T>();
        opened = result;
        Map<ByteString, ByteString> contents = Map.copyOf(contentByHash);
        onGathered.accept(contents);
        grant(result);
        worker.execute(() -> {
            try {
                result.complete(opener.open(wanted.main(), wanted.byName(contents)));
            } catch (ClientException failure) {
                result.completeExceptionally(failure);
            }
        });
    }

    private void grant(CompletableFuture<T> result) {
        for (Wish<T> wish : takeWishes()) {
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

    private List<Wish<T>> takeWishes() {
        List<Wish<T>> taken = List.copyOf(wishes);
        wishes.clear();
        return taken;
    }
}
