package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.Debugger;
import dev.ninegrid.fx.draw.Workers;
import dev.ninegrid.protocol.wire.Tape.Entry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;

/** Works something out from the journal, off the window's thread. Only the newest request counts. */
final class Study {
    private final Debugger debugger;
    private final Executor worker = Workers.serial("ninegrid-workbench");
    private CompletableFuture<?> latest = CompletableFuture.completedFuture(null);

    Study(Debugger debugger) {
        this.debugger = debugger;
    }

    boolean isIdle() {
        return latest.isDone();
    }

    void drop() {
        latest.cancel(false);
    }

    <T> void of(Function<List<Entry>, T> work, Consumer<T> show) {
        drop();
        List<Entry> entries = debugger.journal();
        CompletableFuture<T> result = CompletableFuture.supplyAsync(() -> work.apply(entries), worker);
        var shown = new CompletableFuture<Void>();
        var unused = shown.whenComplete((done, dropped) -> result.cancel(false));
        latest = shown;
        var unusedToo = result.whenComplete((value, failure) -> Platform.runLater(() -> {
            if (shown.complete(null)) {
                show.accept(result.join());
            }
        }));
    }
}
