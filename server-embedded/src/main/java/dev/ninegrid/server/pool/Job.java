package dev.ninegrid.server.pool;

import java.util.function.Supplier;

/**
 * Work for a {@link WorkerPool}.
 *
 * @param owner jobs with equal owners share a queue, and the pool serves the queues round-robin
 * @param description names the job, as the subject of a sentence, if it fails or hangs. Any thread may call it
 */
public record Job(Object owner, Supplier<String> description, Runnable work) implements Runnable {
    @Override
    public void run() {
        work.run();
    }
}
