package dev.ninegrid.fx.workbench.tool;

import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.fx.async.BackgroundExecutors;
import dev.ninegrid.protocol.wire.Tape.Entry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;

/** Computes a result from the journal on a background thread. A new request cancels the previous one. */
public final class JournalQuery {
    private final ClientDebugger debugger;
    private final Executor worker = BackgroundExecutors.serial("ninegrid-workbench");
    private CompletableFuture<?> latest = CompletableFuture.completedFuture(null);

    public JournalQuery(ClientDebugger debugger) {
        this.debugger = debugger;
    }

    public boolean isIdle() {
        return latest.isDone();
    }

    public void cancel() {
        latest.cancel(false);
    }

    public <T> void run(Function<List<Entry>, T> work, Consumer<T> show) {
        cancel();
        List<Entry> entries = debugger.journal();
        CompletableFuture<T> result = CompletableFuture.supplyAsync(() -> work.apply(entries), worker);
        var shown = new CompletableFuture<Void>();
        var unused = shown.whenComplete((done, dropped) -> result.cancel(false));
        latest = shown;
        var unusedCompletion = result.whenComplete((value, failure) -> Platform.runLater(() -> {
            if (shown.complete(null)) {
                show.accept(result.join());
            }
        }));
    }
}
