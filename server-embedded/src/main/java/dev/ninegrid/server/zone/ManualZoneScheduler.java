package dev.ninegrid.server.zone;

import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.state.CommitRefusedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs zones on the caller's thread, one frame at a time, for tests with a fake clock. */
public final class ManualZoneScheduler implements ZoneRunner.ZoneStarter, Executor {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final List<ManualRunner> runners = new ArrayList<>();
    private @Nullable ZoneSimulation running;

    private final class ManualRunner implements ZoneRunner {
        private final ZoneSimulation zone;
        private final CompletableFuture<Void> failure = new CompletableFuture<>();
        private final Queue<Runnable> held = new ArrayDeque<>();
        private boolean stalled;

        ManualRunner(Function<Executor, ZoneSimulation> factory) {
            zone = factory.apply(this::enqueue);
        }

        private void enqueue(Runnable task) {
            tasks.add(() -> {
                if (stalled) {
                    held.add(task);
                } else {
                    run(task);
                }
            });
        }

        private void run(Runnable task) {
            try {
                runAs(zone, task);
            } catch (CommitRefusedException refused) {
                fail();
            }
        }

        private void fail() {
            stalled = true;
            runners.remove(this);
            failure.complete(null);
        }

        private void stop(boolean forGood) {
            enqueue(() -> {
                var unused = zone.stop(forGood).thenRun(() -> runners.remove(this));
            });
        }

        @Override
        public void execute(Consumer<ZoneSimulation> task) {
            enqueue(() -> {
                zone.countMessage(tasks.size() + 1);
                zone.whenLoaded(task);
            });
        }

        @Override
        public void send(ZoneMessage message) {
            execute(same -> zone.receive(message));
        }

        @Override
        public void retire() {
            stop(true);
        }

        @Override
        public boolean isStalled() {
            return stalled || zone.isWaitingForDatabase();
        }

        @Override
        public CompletableFuture<Void> failure() {
            return failure;
        }
    }

    @Override
    public ZoneRunner start(Function<Executor, ZoneSimulation> factory, Consumer<ZoneSimulation> firstTask) {
        var runner = new ManualRunner(factory);
        runners.add(runner);
        execute(() -> runAs(runner.zone, () -> firstTask.accept(runner.zone)));
        return runner;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    public void runTasks() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    /**
     * Runs the queued tasks and then one tick of each zone. The observer sees each zone exactly as its viewers were
     * told of it.
     */
    public void runFrame(Consumer<ZoneSimulation> observer) {
        runTasks();
        runners.stream()
                .filter(runner -> !runner.stalled)
                .toList()
                .forEach(runner -> runAs(runner.zone, () -> runner.zone.tick(0, observer)));
    }

    /** Runs a task at once, as if on the zone's own thread. */
    public void runAs(ZoneSimulation zone, Runnable task) {
        running = zone;
        try {
            task.run();
        } finally {
            running = null;
        }
    }

    /** The zone whose tick or task is running now. */
    public Optional<ZoneSimulation> running() {
        return Optional.ofNullable(running);
    }

    /** Oldest first. */
    public List<ZoneSimulation> zones() {
        return runners.stream().map(runner -> runner.zone).toList();
    }

    /** Suspends a zone's frames and tasks, as a handler that does not return would, or resumes them. */
    public void setStalled(ZoneSimulation zone, boolean stalled) {
        runTasks();
        ManualRunner runner = runnerOf(zone);
        runner.stalled = stalled;
        while (!stalled && !runner.held.isEmpty()) {
            runner.enqueue(runner.held.remove());
        }
    }

    /** Ends a zone without its last save, as if its thread had been abandoned. */
    public void fail(ZoneSimulation zone) {
        runnerOf(zone).fail();
    }

    /** Stops every zone as a stopping server does. They have all ended once {@link #zones} is empty. */
    public void stopAll() {
        runners.forEach(runner -> runner.stop(false));
    }

    private ManualRunner runnerOf(ZoneSimulation zone) {
        return runners.stream()
                .filter(runner -> runner.zone.equals(zone))
                .findAny()
                .orElseThrow();
    }
}
