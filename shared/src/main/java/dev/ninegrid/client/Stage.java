package dev.ninegrid.client;

import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the views of both modes, shows those of one, and tells what changed from each to the next. */
final class Stage {
    private final Consumer<ClientEvent> listener;

    private final LongAdder frames = new LongAdder();
    private Consumer<View> observer = view -> {};
    private SyncMode mode = SyncMode.FRAMES;
    private boolean newConnection;
    private volatile @Nullable View shown;

    Stage(Consumer<ClientEvent> listener) {
        this.listener = listener;
    }

    /**
     * The next view may be from a server that has restarted, and counts its frames and units anew.
     *
     * @param newObserver gets every view, shown or not
     */
    void beginConnection(Consumer<View> newObserver) {
        observer = newObserver;
        newConnection = true;
    }

    void show(SyncMode wanted) {
        mode = wanted;
    }

    /** A mode that plays later than the last one is not shown until it has caught up, so time never runs backward. */
    void offer(View view, boolean populationChanged) {
        observer.accept(view);
        View before = shown;
        boolean first = newConnection;
        if (view.sync() != mode || (!first && before != null && view.frame() <= before.frame())) {
            return;
        }
        shown = view;
        newConnection = false;
        frames.increment();
        if (before == null) {
            listener.accept(new ClientEvent.Joined(view));
        } else if (first) {
            listener.accept(new ClientEvent.Reconnected(view));
        } else if (before.map().revision() != view.map().revision()) {
            listener.accept(new ClientEvent.MapChanged(view.map()));
        }
        if (populationChanged
                || first
                || before == null
                || before.sync() != mode
                || before.frame() + 1 != view.frame()) {
            announceComingsAndGoings(before, view);
        }
        listener.accept(new ClientEvent.Played(view));
    }

    // A unit that only crosses between two cells in view has neither come nor gone.
    private void announceComingsAndGoings(@Nullable View before, View after) {
        if (before != null) {
            othersOnlyIn(before, after).forEach(unit -> listener.accept(new ClientEvent.Left(unit)));
        }
        othersOnlyIn(after, before).forEach(unit -> listener.accept(new ClientEvent.Arrived(unit)));
    }

    private static List<Unit> othersOnlyIn(View one, @Nullable View other) {
        int self = one.self().id();
        return one.units().stream()
                .filter(unit -> unit.id() != self)
                .filter(unit -> other == null
                        || other.unit(unit.id())
                                .filter(twin -> twin.name().equals(unit.name()))
                                .isEmpty())
                .toList();
    }

    Optional<View> view() {
        return Optional.ofNullable(shown);
    }

    long frames() {
        return frames.sum();
    }
}
