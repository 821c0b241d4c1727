package dev.ninegrid.client.download;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.wire.Wire;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps downloaded files on disk. Each is named by its hash only, so a server cannot influence any path. A file that is
 * too short is the prefix of an interrupted download. Readers must check the content against the hash.
 */
public final class FileCache {
    private static final Logger LOG = LoggerFactory.getLogger(FileCache.class);
    private static final String FORMAT_FOLDER = "v1";
    private static final long MAX_BYTES = 1L << 30;
    private static final int MAX_FILES = 100_000;
    private static final Pattern CACHE_FILE_NAME = Pattern.compile("[0-9a-f]{64}");

    private final @Nullable Path folder;
    private final Executor disk;
    private boolean warned;

    /**
     * @param root null to keep nothing
     * @param disk runs tasks one at a time, in order
     */
    public FileCache(@Nullable Path root, Executor disk) {
        folder = root == null ? null : root.resolve(FORMAT_FOLDER);
        this.disk = disk;
    }

    /** Reads whatever is cached of each file, keyed by hash, and then prunes the cache. */
    CompletableFuture<Map<ByteString, ByteString>> read(List<Wire.MapInfo.File> files) {
        return CompletableFuture.supplyAsync(
                () -> {
                    var found = new HashMap<ByteString, ByteString>();
                    files.forEach(file -> attempt(file.getSha256(), path -> readOne(file, path, found)));
                    prune();
                    return found;
                },
                disk);
    }

    private static void readOne(Wire.MapInfo.File file, Path path, Map<ByteString, ByteString> found)
            throws IOException {
        if (!Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        ByteString content = Files.size(path) > file.getSize() ? null : ByteString.copyFrom(Files.readAllBytes(path));
        if (content != null
                && (content.size() < file.getSize() || ContentHash.of(content).equals(file.getSha256()))) {
            found.put(file.getSha256(), content);
            Files.setLastModifiedTime(path, FileTime.from(Instant.now()));
        } else {
            Files.delete(path);
        }
    }

    void write(ByteString hash, int offset, ByteString piece) {
        disk.execute(() -> attempt(hash, path -> {
            Files.createDirectories(folder);
            try (FileChannel out = FileChannel.open(
                    path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
                piece.writeTo(Channels.newOutputStream(out.position(offset)));
            }
        }));
    }

    void discard(ByteString hash) {
        disk.execute(() -> attempt(hash, Files::deleteIfExists));
    }

    /** Deletes the least recently used files until the cache is within its limits. */
    private void prune() {
        record Entry(File file, long usedAt, long size) {}
        File[] cached = folder == null
                ? null
                : folder.toFile()
                        .listFiles(
                                (parent, name) -> CACHE_FILE_NAME.matcher(name).matches());
        List<Entry> newestFirst = Stream.ofNullable(cached)
                .flatMap(Stream::of)
                .map(file -> new Entry(file, file.lastModified(), file.length()))
                .sorted(Comparator.comparingLong(Entry::usedAt).reversed())
                .toList();
        long bytes = 0;
        for (int index = 0; index < newestFirst.size(); index++) {
            bytes += newestFirst.get(index).size();
            if (bytes > MAX_BYTES || index >= MAX_FILES) {
                var unused = newestFirst.get(index).file().delete();
            }
        }
    }

    private void attempt(ByteString hash, FileOperation operation) {
        if (folder == null) {
            return;
        }
        try {
            operation.on(folder.resolve(HexFormat.of().formatHex(hash.toByteArray())));
        } catch (IOException failure) {
            if (!warned) {
                warned = true;
                LOG.warn(
                        "Downloads cannot be kept in {} ({}), so they will be fetched again. Check that it can be written to.",
                        folder,
                        failure.toString());
            }
        }
    }

    private interface FileOperation {
        void on(Path file) throws IOException;
    }
}
