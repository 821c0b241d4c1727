package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.protocol.wire.Wire;
import java.time.Duration;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Keeps the server told of which reports the tools want. */
final class ReportSubscription {
    private static final long RENEWAL_NANOS = Duration.ofSeconds(2).toNanos();
    private static final Wire.DebugOrder.Watch NOTHING = Wire.DebugOrder.Watch.getDefaultInstance();

    private final ToolContext context;
    private Wire.DebugOrder.Watch watched = NOTHING;
    private long watchedNanos;
    private int zone;

    ReportSubscription(ToolContext context) {
        this.context = context;
    }

    /** Call for each drawing. It sends nothing while nothing is wanted. */
    void renew(View view, boolean timings, boolean census, boolean inspects) {
        if (view.map().zone() != zone) {
            // Another zone numbers its units anew.
            zone = view.map().zone();
            context.picked.set(0);
            context.viewAs.set(0);
            watchedNanos = System.nanoTime() - RENEWAL_NANOS;
        }
        if (!timings && !census && !inspects && context.viewAs.get() == 0 && watched.equals(NOTHING)) {
            return;
        }
        Wire.DebugOrder.Watch wanted = Wire.DebugOrder.Watch.newBuilder()
                .setTimings(timings)
                .setCensus(census)
                .setInspect(inspects ? context.unitId() : 0)
                .setViewAs(context.viewAs.get())
                .build();
        if (!wanted.equals(watched) || System.nanoTime() - watchedNanos > RENEWAL_NANOS) {
            watched = wanted;
            watchedNanos = System.nanoTime();
            var unused = context.debugger
                    .order(Wire.DebugOrder.newBuilder().setWatch(wanted))
                    .whenCompleteAsync((granted, failure) -> answered(wanted, failure), Platform::runLater);
        }
    }

    private void answered(Wire.DebugOrder.Watch wanted, @Nullable Throwable failure) {
        if (failure != null && wanted.getViewAs() != 0) {
            context.viewAs.set(0);
            context.outcome.set(ToolContext.reasonOf(failure));
        } else {
            context.refusal.set(failure == null ? "" : ToolContext.reasonOf(failure));
        }
    }
}
