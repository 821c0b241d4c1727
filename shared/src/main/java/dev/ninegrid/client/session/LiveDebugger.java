package dev.ninegrid.client.session;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.client.sync.FrameSyncPlayer;
import dev.ninegrid.client.sync.Replica;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The debugger of a client that is connected to a server. */
final class LiveDebugger implements ClientDebugger {
    private static final int INJECTED_SHIFT = Position.PER_TILE / 2;

    private final ClientSession session;
    private final ClientThread clientThread;
    private final Executor disk;
    private final AtomicInteger drawnInput = new AtomicInteger();
    private volatile @Nullable RecordingWriter writer;

    /** Runs tasks on the client's network thread. */
    interface ClientThread {
        void whileOpen(Runnable task);

        <T> CompletableFuture<T> request(Consumer<CompletableFuture<T>> start);

        long clockNanos();
    }

    LiveDebugger(ClientSession session, ClientThread clientThread, Executor disk) {
        this.session = session;
        this.clientThread = clientThread;
        this.disk = disk;
    }

    /** Call on the client's thread. */
    void onEvent(ClientEvent event) {
        if (event instanceof ClientEvent.Closed) {
            var unused = close();
        } else if (writer != null
                && (event instanceof ClientEvent.Joined
                        || event instanceof ClientEvent.Reconnected
                        || event instanceof ClientEvent.MapChanged
                        || event instanceof ClientEvent.GameChanged)) {
            var unused = session.downloadFiles();
        }
    }

    @Override
    public void keepJournal() {
        clientThread.whileOpen(session.journal()::start);
    }

    @Override
    public List<Entry> journal() {
        return session.journal().entries();
    }

    @Override
    public CompletableFuture<Void> record(Path file) {
        return clientThread.request(result -> {
            var unusedOld = close();
            var next = new RecordingWriter(file, disk);
            writer = next;
            session.journal().start();
            session.journal().writeTo(next);
            var unusedFiles = session.downloadFiles();
            forward(next.opened(), result);
            var unusedWatch = next.ended().exceptionally(failure -> {
                clientThread.whileOpen(() -> abortRecording(next, failure));
                return null;
            });
        });
    }

    private void abortRecording(RecordingWriter failed, Throwable failure) {
        if (failed.equals(writer)) {
            var unused = close();
            if (!failed.opened().isCompletedExceptionally()) {
                session.emit(new ClientEvent.Notice(UserMessage.from(failure), true));
            }
        }
    }

    @Override
    public CompletableFuture<Void> stopRecording() {
        return clientThread.request(result -> forward(
                session.downloadFiles()
                        .thenCompose(gathered -> clientThread.request(closed -> forward(close(), closed))),
                result));
    }

    private CompletableFuture<Void> close() {
        RecordingWriter open = writer;
        writer = null;
        session.journal().writeTo(null);
        return open == null ? CompletableFuture.completedFuture(null) : open.close();
    }

    private static void forward(CompletableFuture<Void> from, CompletableFuture<Void> to) {
        var unused = from.handle((done, failure) -> failure == null
                ? to.complete(null)
                : to.completeExceptionally(
                        failure instanceof CompletionException && failure.getCause() != null
                                ? failure.getCause()
                                : failure));
    }

    @Override
    public Optional<Path> recording() {
        return Optional.ofNullable(writer).map(RecordingWriter::file);
    }

    @Override
    public CompletableFuture<Void> saveJournal(Path file) {
        return clientThread.request(result -> {
            var saved = new RecordingWriter(file, disk);
            journal().forEach(entry -> session.journal().copy(entry, saved));
            forward(saved.close(), result);
        });
    }

    @Override
    public void drawn(int input) {
        if (drawnInput.getAndSet(input) != input) {
            long now = clientThread.clockNanos();
            clientThread.whileOpen(() -> session.journal().note(now, entry -> entry.setDrawn(input)));
        }
    }

    @Override
    public void traceClicks(boolean on) {
        clientThread.whileOpen(() -> session.gate().debug(wanted -> wanted.setTraceClicks(on)));
    }

    @Override
    public CompletableFuture<UserMessage> injectDesync() {
        return clientThread.request(result -> {
            FrameSyncPlayer framePlayer = session.gate().syncModes().framePlayer();
            framePlayer
                    .replica()
                    .ifPresentOrElse(
                            replica -> result.complete(inject(framePlayer, replica)),
                            () -> result.completeExceptionally(new ClientException(
                                    UserMessage.of("State sync has no checksums to fail. Switch to frame sync."))));
        });
    }

    /**
     * A moving unit's position is recomputed each frame, which would undo a shift, so its away flag is flipped instead.
     */
    private UserMessage inject(FrameSyncPlayer framePlayer, Replica replica) {
        Unit self = Objects.requireNonNull(replica.units().get(replica.selfId()));
        Unit target = replica.units().values().stream()
                .min(Comparator.comparing(Unit::isMoving)
                        .thenComparing(self::equals)
                        .thenComparingInt(unit -> unit.position().distanceTo(self.position())))
                .orElseThrow();
        framePlayer.tamper(
                target.id(),
                unit -> unit.isMoving()
                        ? unit.withAway(!unit.away())
                        : unit.placedAt(
                                new Position(
                                        unit.position().x() + INJECTED_SHIFT,
                                        unit.position().y()),
                                unit.cell()));
        UserMessage done = target.isMoving()
                ? UserMessage.of(
                        "After frame %d, %s was marked as away on this client alone, on purpose.",
                        replica.frame(), DebugText.name(target))
                : UserMessage.of(
                        "After frame %d, %s was moved half a tile on this client alone, on purpose.",
                        replica.frame(), DebugText.name(target));
        session.journal()
                .note(entry -> entry.setInjected(done.english()).setKeyedInjected(UserMessageCodec.encode(done)));
        return done;
    }

    @Override
    public CompletableFuture<UserMessage> order(Wire.DebugOrder.Builder order) {
        return clientThread.request(result -> {
            if (order.hasTeleport()) {
                var unused = result.thenRun(() -> session.journal()
                        .note(entry -> entry.setTeleported(order.getTeleport().getUnit())));
            }
            session.request(result, id -> Wire.ClientMessage.newBuilder().setOrder(order.setRequest(id)));
        });
    }

    @Override
    public Optional<Wire.ZoneReport> report() {
        return session.gate().report();
    }

    @Override
    public Wire.Tempo tempo() {
        return session.gate().tempo();
    }

    @Override
    public boolean isBorrowed() {
        return session.gate().isBorrowed();
    }
}
