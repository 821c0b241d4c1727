package dev.ninegrid.client.status;

import dev.ninegrid.Internal;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.View;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What the stock client's workbench needs of a client or a replay. No method blocks. */
@Internal
public interface ClientDebugger {
    /** From now on, keeps the last two minutes. */
    void keepJournal();

    /** Oldest first, from a keyframe on. */
    List<Entry> journal();

    /** Completes when the file has been opened. A later failure comes as a {@link ClientEvent.Notice}. */
    CompletableFuture<Void> record(Path file);

    /** Completes when the file is whole, with its map and art. */
    CompletableFuture<Void> stopRecording();

    Optional<Path> recording();

    CompletableFuture<Void> saveJournal(Path file);

    /** The window has drawn this view. */
    void drawn(View view);

    /** Asks the server to time this player's clicks. */
    void traceClicks(boolean on);

    /** Changes a unit in the replica alone, and completes with what it did. */
    CompletableFuture<String> injectDesync();

    /** Needs the debug role, and completes with a sentence. */
    CompletableFuture<String> order(Wire.DebugOrder.Builder order);

    /** The latest that a watch has brought. */
    Optional<Wire.ZoneReport> report();

    Wire.Tempo tempo();

    /** Whether the view is another unit's. */
    boolean isBorrowed();
}
