package dev.ninegrid.simulation.world;

import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * Holds commits back on their way to a store, as a slow database does, so that a crash can lose them. They land in
 * order. A claim or a ranking first waits for all of them, as it does on a server.
 */
final class DelayedWorldStore implements WorldStore {
    private final Queue<Commit> inFlight = new ArrayDeque<>();
    private final WorldStore store;
    private final LongSupplier frame;
    private final Function<ChangeSet, Runnable> observer;
    private long delayFrames;

    private record Commit(ChangeSet changes, CommitListener listener, long dueFrame, Runnable onLanded) {}

    /** @param observer is told of each commit as it is made, and returns what to run once that has landed */
    DelayedWorldStore(WorldStore store, LongSupplier frame, Function<ChangeSet, Runnable> observer) {
        this.store = store;
        this.frame = frame;
        this.observer = observer;
    }

    void setDelay(long frames) {
        delayFrames = frames;
    }

    @Override
    public void commit(ChangeSet changes, CommitListener listener) {
        inFlight.add(new Commit(changes, listener, frame.getAsLong() + delayFrames, observer.apply(changes)));
        landDue();
    }

    void landDue() {
        while (!inFlight.isEmpty() && inFlight.element().dueFrame() <= frame.getAsLong()) {
            land(1);
        }
    }

    void landAll() {
        land(inFlight.size());
    }

    /** Lands up to so many of the oldest commits, and loses the rest. */
    void crash(int commitsThatLand) {
        land(Math.min(commitsThatLand, inFlight.size()));
        inFlight.clear();
    }

    private void land(int count) {
        for (int landed = 0; landed < count; landed++) {
            Commit commit = inFlight.remove();
            store.commit(commit.changes(), commit.listener());
            commit.onLanded().run();
        }
    }

    @Override
    public CompletableFuture<Optional<PlayerClaim>> claim(long account) {
        landAll();
        return store.claim(account);
    }

    @Override
    public CompletableFuture<ZoneClaim> claim(ZoneAddress zone) {
        landAll();
        return store.claim(zone);
    }

    @Override
    public CompletableFuture<List<MailTable.WaitingMessage>> readMail(long account, String game, long after, int most) {
        return store.readMail(account, game, after, most);
    }

    @Override
    public CompletableFuture<ServerTable.ServerRequests> poll(String game) {
        return store.poll(game);
    }

    @Override
    public CompletableFuture<Map<String, String>> valuesOf(String key) {
        landAll();
        return store.valuesOf(key);
    }
}
