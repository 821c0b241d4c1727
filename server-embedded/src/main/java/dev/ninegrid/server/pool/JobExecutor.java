package dev.ninegrid.server.pool;

/** An executor that knows whose work it runs. */
@FunctionalInterface
public interface JobExecutor {
    void submit(Job job);
}
