package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.View;
import dev.ninegrid.protocol.wire.Wire;
import java.time.Duration;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Keeps the server told of which reports the tools want. */
final class Watch {
    private static final long RENEWAL_NANOS = Duration.ofSeconds(2).toNanos();
    private static final Wire.DebugOrder.Watch NOTHING = Wire.DebugOrder.Watch.getDefaultInstance();

    private final Subject subject;
    private Wire.DebugOrder.Watch watched = NOTHING;
    private long watchedNanos;
    private int zone;

    Watch(Subject subject) {
        this.subject = subject;
    }

    /** Call for each drawing. It sends nothing while nothing is wanted. */
    void renew(View view, boolean timings, boolean census, boolean inspects) {
        if (view.map().zone() != zone) {
            // Another zone numbers its units anew.
            zone = view.map().zone();
            subject.picked.set(0);
            subject.viewAs.set(0);
            watchedNanos = System.nanoTime() - RENEWAL_NANOS;
        }
        if (!timings && !census && !inspects && subject.viewAs.get() == 0 && watched.equals(NOTHING)) {
            return;
        }
        Wire.DebugOrder.Watch wanted = Wire.DebugOrder.Watch.newBuilder()
                .setTimings(timings)
                .setCensus(census)
                .setInspect(inspects ? subject.unitId() : 0)
                .setViewAs(subject.viewAs.get())
                .build();
        if (!wanted.equals(watched) || System.nanoTime() - watchedNanos > RENEWAL_NANOS) {
            watched = wanted;
            watchedNanos = System.nanoTime();
            var unused = subject.debugger
                    .order(Wire.DebugOrder.newBuilder().setWatch(wanted))
                    .whenCompleteAsync((granted, failure) -> answered(wanted, failure), Platform::runLater);
        }
    }

    private void answered(Wire.DebugOrder.Watch wanted, @Nullable Throwable failure) {
        if (failure != null && wanted.getViewAs() != 0) {
            subject.viewAs.set(0);
            subject.outcome.set(Subject.reasonOf(failure));
        } else {
            subject.refusal.set(failure == null ? "" : Subject.reasonOf(failure));
        }
    }
}
