package dev.ninegrid.client;

import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.why.Words;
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

/** The debugger of a client that is playing. */
final class LiveDebugger implements Debugger {
    private static final int INJECTED_SHIFT = Position.PER_TILE / 2;

    private final Visit visit;
    private final Loop loop;
    private final Executor disk;
    private final AtomicInteger drawnInput = new AtomicInteger();
    private volatile @Nullable RecordingWriter writer;

    /** The way onto the client's thread. */
    interface Loop {
        void whileOpen(Runnable task);

        <T> CompletableFuture<T> request(Consumer<CompletableFuture<T>> start);

        long clockNanos();
    }

    LiveDebugger(Visit visit, Loop loop, Executor disk) {
        this.visit = visit;
        this.loop = loop;
        this.disk = disk;
    }

    /** Call on the client's thread. */
    void hear(ClientEvent event) {
        if (event instanceof ClientEvent.Closed) {
            var unused = close();
        } else if (writer != null
                && (event instanceof ClientEvent.Joined
                        || event instanceof ClientEvent.Reconnected
                        || event instanceof ClientEvent.MapChanged
                        || event instanceof ClientEvent.GameChanged)) {
            var unused = visit.gatherFiles();
        }
    }

    @Override
    public void keepJournal() {
        loop.whileOpen(visit.journal()::start);
    }

    @Override
    public List<Entry> journal() {
        return visit.journal().entries();
    }

    @Override
    public CompletableFuture<Void> record(Path file) {
        return loop.request(result -> {
            var unusedOld = close();
            var next = new RecordingWriter(file, disk);
            writer = next;
            visit.journal().start();
            visit.journal().writeTo(next);
            var unusedFiles = visit.gatherFiles();
            pass(next.opened(), result);
            var unusedWatch = next.ended().exceptionally(failure -> {
                loop.whileOpen(() -> giveUp(next, failure));
                return null;
            });
        });
    }

    private void giveUp(RecordingWriter failed, Throwable failure) {
        if (failed.equals(writer)) {
            var unused = close();
            if (!failed.opened().isCompletedExceptionally()) {
                visit.tell(new ClientEvent.Notice(String.valueOf(failure.getMessage()), true));
            }
        }
    }

    @Override
    public CompletableFuture<Void> stopRecording() {
        return loop.request(result -> pass(
                visit.gatherFiles().thenCompose(gathered -> loop.request(closed -> pass(close(), closed))), result));
    }

    private CompletableFuture<Void> close() {
        RecordingWriter open = writer;
        writer = null;
        visit.journal().writeTo(null);
        return open == null ? CompletableFuture.completedFuture(null) : open.close();
    }

    private static void pass(CompletableFuture<Void> from, CompletableFuture<Void> to) {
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
        return loop.request(result -> {
            var saved = new RecordingWriter(file, disk);
            journal().forEach(entry -> visit.journal().copy(entry, saved));
            pass(saved.close(), result);
        });
    }

    @Override
    public void drawn(View view) {
        int input = view.lastInput();
        if (drawnInput.getAndSet(input) != input) {
            long now = loop.clockNanos();
            loop.whileOpen(() -> visit.journal().note(now, entry -> entry.setDrawn(input)));
        }
    }

    @Override
    public void traceClicks(boolean on) {
        loop.whileOpen(() -> visit.gate().debug(wanted -> wanted.setTraceClicks(on)));
    }

    @Override
    public CompletableFuture<String> injectDesync() {
        return loop.request(result -> {
            Replicator replicator = visit.gate().feeds().replicator();
            replicator
                    .replica()
                    .ifPresentOrElse(
                            replica -> result.complete(inject(replicator, replica)),
                            () -> result.completeExceptionally(
                                    new ClientException("State sync has no checksums to fail. Switch to frame sync.")));
        });
    }

    /** A walker's position is worked out anew in each frame, so that would mend itself. */
    private String inject(Replicator replicator, Replica replica) {
        Unit self = Objects.requireNonNull(replica.units().get(replica.selfId()));
        Unit victim = replica.units().values().stream()
                .min(Comparator.comparing(Unit::isMoving)
                        .thenComparing(self::equals)
                        .thenComparingInt(unit -> unit.position().distanceTo(self.position())))
                .orElseThrow();
        replicator.tamper(
                victim.id(),
                unit -> unit.isMoving()
                        ? unit.withAway(!unit.away())
                        : unit.placedAt(
                                new Position(
                                        unit.position().x() + INJECTED_SHIFT,
                                        unit.position().y()),
                                unit.cell()));
        String done = "After frame %d, %s was %s on this client alone, on purpose."
                .formatted(
                        replica.frame(),
                        Words.name(victim),
                        victim.isMoving() ? "marked as away" : "moved half a tile");
        visit.journal().note(entry -> entry.setInjected(done));
        return done;
    }

    @Override
    public CompletableFuture<String> order(Wire.DebugOrder.Builder order) {
        return loop.request(result -> {
            if (order.hasTeleport()) {
                var unused = result.thenRun(() -> visit.journal()
                        .note(entry -> entry.setTeleported(order.getTeleport().getUnit())));
            }
            visit.request(result, id -> Wire.ClientMessage.newBuilder().setOrder(order.setRequest(id)));
        });
    }

    @Override
    public Optional<Wire.ZoneReport> report() {
        return visit.gate().report();
    }

    @Override
    public Wire.Tempo tempo() {
        return visit.gate().tempo();
    }

    @Override
    public boolean isBorrowed() {
        return visit.gate().isBorrowed();
    }
}
