package dev.ninegrid.client.status;

import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The debugging operations that the workbench uses, on a live client or a replay. No method blocks. */
public interface ClientDebugger {
    /** The tempo of a zone that no debugger has paused or slowed. */
    Wire.Tempo NORMAL_TEMPO = Wire.Tempo.newBuilder().setSlowness(1).build();

    /** Starts keeping the last two minutes in the journal. */
    void keepJournal();

    /** The journal's entries, oldest first. The first is a keyframe. */
    List<Entry> journal();

    /** Starts recording, and completes when the file is open. A later failure is reported as a notice event. */
    CompletableFuture<Void> record(Path file);

    /** Stops recording, and completes when the file is finished, including its map and art. */
    CompletableFuture<Void> stopRecording();

    Optional<Path> recording();

    CompletableFuture<Void> saveJournal(Path file);

    /** The window has drawn a view in which this is the last input that the server has acted on. */
    void drawn(int lastInput);

    /** Asks the server to time this player's clicks. */
    void traceClicks(boolean on);

    /** Changes a unit in the replica only, to provoke a desync. Completes with a description of the change. */
    CompletableFuture<UserMessage> injectDesync();

    /** Sends an order to the zone, which requires the debug role. Completes with the server's reply. */
    CompletableFuture<UserMessage> order(Wire.DebugOrder.Builder order);

    /** The latest report about the zone, which the server sends after a watch order. */
    Optional<Wire.ZoneReport> report();

    Wire.Tempo tempo();

    /** Whether the client is viewing the world as another unit. */
    boolean isBorrowed();
}
