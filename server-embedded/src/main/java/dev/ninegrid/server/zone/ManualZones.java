package dev.ninegrid.server.zone;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs zones on the caller's thread and at the caller's word, for a fake clock. */
public final class ManualZones implements ZoneRunner.Starter, Executor {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final List<Zone> zones = new ArrayList<>();

    @Override
    public ZoneRunner start(Function<Executor, Zone> maker, Consumer<Zone> firstTask) {
        Zone zone = maker.apply(this);
        zones.add(zone);
        execute(() -> firstTask.accept(zone));
        return new ZoneRunner() {
            @Override
            public void execute(Consumer<Zone> task) {
                tasks.add(() -> {
                    zone.countMessage(tasks.size() + 1);
                    task.accept(zone);
                });
            }

            @Override
            public void retire() {
                tasks.add(() -> {
                    zones.remove(zone);
                    zone.stop();
                });
            }
        };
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

    /** The observer sees each zone just as its viewers were told of it. */
    public void runFrame(Consumer<Zone> observer) {
        runTasks();
        zones().forEach(zone -> zone.tick(0, observer));
    }

    /** Oldest first. */
    public List<Zone> zones() {
        return List.copyOf(zones);
    }
}
