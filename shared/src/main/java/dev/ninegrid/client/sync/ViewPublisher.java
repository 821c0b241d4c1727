package dev.ninegrid.client.sync;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Receives the views of both sync modes, publishes those of the selected mode, and emits events for the changes between
 * them.
 */
public final class ViewPublisher {
    private final Consumer<ClientEvent> listener;

    private final BiConsumer<ReplicaView, DecodedFrame> onPublished;
    private final LongAdder frames = new LongAdder();
    private Consumer<View> observer = view -> {};
    private SyncMode mode = SyncMode.FRAMES;
    private boolean newConnection;
    private boolean newZone;
    private long awaitedFrame;
    private final Queue<DeferredMessage> deferred = new ArrayDeque<>();
    private volatile @Nullable View shown;

    private record DeferredMessage(long frame, Runnable delivery) {}

    /** @param onPublished receives each published view with the frame that produced it */
    public ViewPublisher(Consumer<ClientEvent> listener, BiConsumer<ReplicaView, DecodedFrame> onPublished) {
        this.onPublished = onPublished;
        this.listener = listener;
    }

    /**
     * Call for each new connection. The server may have restarted, so frame numbers and unit ids may start over.
     *
     * @param newObserver receives every view, published or not
     */
    void beginConnection(Consumer<View> newObserver) {
        observer = newObserver;
        newConnection = true;
        awaitedFrame = 0;
    }

    /** Call on entering another zone, in which frame numbers and unit ids start over. */
    public void beginZone() {
        flushDeferred();
        newZone = true;
    }

    void received(long frame) {
        awaitedFrame = frame;
    }

    /** Defers a message until the frames that arrived before it have been published, because it may refer to them. */
    public void deferUntilShown(Runnable delivery) {
        deferred.add(new DeferredMessage(awaitedFrame, delivery));
        runDueDeferred();
    }

    private void runDueDeferred() {
        View view = shown;
        long reached = view == null || newConnection || newZone ? 0 : view.frame();
        while (!deferred.isEmpty() && deferred.element().frame() <= reached) {
            deferred.remove().delivery().run();
        }
    }

    public void flushDeferred() {
        while (!deferred.isEmpty()) {
            deferred.remove().delivery().run();
        }
    }

    public void show(SyncMode wanted) {
        mode = wanted;
    }

    /**
     * Publishes a view of the selected mode. After a switch, views are skipped until the new mode has caught up, so
     * time never runs backward.
     */
    public void offer(ReplicaView view, DecodedFrame source, boolean unitSetChanged) {
        observer.accept(view);
        View before = shown;
        boolean first = newConnection;
        if (view.sync() != mode || (!first && !newZone && before != null && view.frame() <= before.frame())) {
            return;
        }
        shown = view;
        newConnection = false;
        newZone = false;
        frames.increment();
        onPublished.accept(view, source);
        if (before == null) {
            listener.accept(new ClientEvent.Joined(view));
        } else if (first) {
            listener.accept(new ClientEvent.Reconnected(view));
        } else if (before.map().revision() != view.map().revision()) {
            listener.accept(new ClientEvent.MapChanged(view.map()));
        }
        if (unitSetChanged || first || before == null || before.sync() != mode || before.frame() + 1 != view.frame()) {
            announceArrivalsAndDepartures(before, view);
        }
        for (CellBlock block : source.blocks()) {
            for (Command command : block.commands()) {
                if (command instanceof Command.Show show) {
                    announce(show, before, view);
                }
            }
        }
        runDueDeferred();
        listener.accept(new ClientEvent.Played(view));
    }

    /**
     * A unit's last effect, such as its death, comes in the frame that removes it, so the previous view is searched
     * too.
     */
    private void announce(Command.Show show, @Nullable View before, View after) {
        String text = UntrustedText.clean(show.text());
        after.unit(show.unitId())
                .or(() -> before == null ? Optional.empty() : before.unit(show.unitId()))
                .ifPresent(unit -> listener.accept(
                        show.effect().isEmpty()
                                ? new ClientEvent.Spoke(unit, text)
                                : new ClientEvent.Shown(unit, UntrustedText.clean(show.effect()), text)));
    }

    // A unit that only crosses between two visible cells causes no event.
    private void announceArrivalsAndDepartures(@Nullable View before, View after) {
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
                        || other.map().zone() != one.map().zone()
                        || other.unit(unit.id())
                                .filter(twin -> twin.name().equals(unit.name()))
                                .isEmpty())
                .toList();
    }

    public Optional<View> view() {
        return Optional.ofNullable(shown);
    }

    public long frames() {
        return frames.sum();
    }
}
