package dev.ninegrid.server.zone;

import dev.ninegrid.server.link.ZoneMessage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gives a zone its frames, and its tasks in between. Tasks run in order, and no method blocks. */
public interface ZoneRunner {
    /** Runs zones, each on a thread of its own or all by hand. */
    interface Starter {
        /** The function makes the zone, given its inbox. */
        ZoneRunner start(Function<Executor, Zone> maker);
    }

    void execute(Consumer<Zone> task);

    default void send(ZoneMessage message) {
        execute(zone -> zone.receive(message));
    }

    /** Ends the zone, after the tasks that it has by now. */
    void retire();
}
