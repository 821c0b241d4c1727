package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.saving.WorldStore;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;

/**
 * What a {@link PlayerDirectory} depends on.
 *
 * @param loop the directory's thread
 * @param timer runs a task on the loop after a delay
 * @param seed the random seed for a game that sets none
 */
public record DirectoryDependencies(
        Executor loop,
        BiConsumer<Duration, Runnable> timer,
        ZoneOpener opener,
        WorldStore worldStore,
        long seed,
        PartyLookup parties,
        ChatLink chat) {
    private static final Duration ZONE_TIMEOUT = Duration.ofSeconds(3);

    /** A zone's answer, or the fallback if the zone fails or takes too long. */
    <T> CompletableFuture<T> awaitZone(CompletableFuture<T> answer, T fallback) {
        CompletableFuture<T> inTime = answer.exceptionally(lost -> fallback);
        timer.accept(ZONE_TIMEOUT, () -> inTime.complete(fallback));
        return inTime;
    }
}
