package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.protocol.wire.Wire;
import java.time.Duration;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Subscribes to the server's debug reports that the enabled tools need, and renews the subscription. */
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

    /** Call in each render pass. Sends nothing while no report is needed. */
    void renew(View view, boolean timings, boolean census, boolean inspects) {
        if (view.map().zone() != zone) {
            // Unit ids are specific to a zone, so the selection is reset.
            zone = view.map().zone();
            context.setPicked(0);
            context.setViewAs(0);
            watchedNanos = System.nanoTime() - RENEWAL_NANOS;
        }
        if (!timings
                && !census
                && !inspects
                && context.viewAs() == 0
                && context.historyQuery().isEmpty()
                && watched.equals(NOTHING)) {
            return;
        }
        Wire.DebugOrder.Watch.Builder parts = Wire.DebugOrder.Watch.newBuilder()
                .setTimings(timings)
                .setCensus(census)
                .setInspect(inspects ? context.unitId() : 0)
                .setViewAs(context.viewAs());
        context.historyQuery().ifPresent(parts::setHistory);
        Wire.DebugOrder.Watch wanted = parts.build();
        if (!wanted.equals(watched) || System.nanoTime() - watchedNanos > RENEWAL_NANOS) {
            watched = wanted;
            watchedNanos = System.nanoTime();
            var unused = context.debugger()
                    .order(Wire.DebugOrder.newBuilder().setWatch(wanted))
                    .whenCompleteAsync((granted, failure) -> answered(wanted, failure), Platform::runLater);
        }
    }

    private void answered(Wire.DebugOrder.Watch wanted, @Nullable Throwable failure) {
        if (failure != null && wanted.getViewAs() != 0) {
            context.setViewAs(0);
            context.setOutcome(ToolContext.reasonOf(failure));
        } else {
            context.setRefusal(failure == null ? "" : ToolContext.reasonOf(failure));
        }
    }
}
