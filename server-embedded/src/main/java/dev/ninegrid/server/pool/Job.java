package dev.ninegrid.server.pool;

import java.util.function.Supplier;

/**
 * Work for a {@link WorkerPool}.
 *
 * @param owner jobs with equal owners wait in one queue, and the queues take turns
 * @param description begins a sentence that names the job if it hangs. Any thread may call it
 */
public record Job(Object owner, Supplier<String> description, Runnable work) implements Runnable {
    @Override
    public void run() {
        work.run();
    }
}
