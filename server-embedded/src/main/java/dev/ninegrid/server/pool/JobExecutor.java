package dev.ninegrid.server.pool;

/** An executor for {@link Job}s, which carry an owner and a description. */
@FunctionalInterface
public interface JobExecutor {
    void submit(Job job);
}
