package dev.ninegrid.launcher.embedded;

import dev.ninegrid.server.store.sql.ProcessLock;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * The exclusive right to run one game on the local data folder, among all running copies of Ninegrid. Without it, a
 * second server would get its own saved zones, and the player would not find what they left in the first server's.
 *
 * <p>The lease is a lock on {@code game-ID.lock}. Another process asks for it by creating {@code game-ID.wanted}. The
 * holder then either stops its server, or declines by deleting that file.
 */
final class LocalGameLease implements AutoCloseable {
    static final Duration POLL_PERIOD = Duration.ofMillis(200);

    /** A little more than the 30 s that a server may take to stop. */
    private static final Duration HANDOVER_TIMEOUT = Duration.ofSeconds(35);

    private final ProcessLock lock;
    private final Path request;

    private LocalGameLease(ProcessLock lock, Path request) {
        this.lock = lock;
        this.request = request;
    }

    /**
     * @param mayAsk whether to ask the current holder, if any, to give the lease up
     * @throws IOException with a message for the player
     */
    static LocalGameLease take(Path data, String game, boolean mayAsk) throws IOException {
        Path file = data.resolve("game-" + game + ".lock");
        Path request = data.resolve("game-" + game + ".wanted");
        Optional<ProcessLock> lock = ProcessLock.exclusive(file, Duration.ZERO);
        if (lock.isEmpty() && !mayAsk) {
            throw new IOException("This game is open in another window.");
        }
        try {
            return new LocalGameLease(lock.isPresent() ? lock.get() : askFor(file, request), request);
        } finally {
            withdraw(request);
        }
    }

    private static ProcessLock askFor(Path file, Path request) throws IOException {
        Files.write(request, new byte[0]);
        long deadlineNs = System.nanoTime() + HANDOVER_TIMEOUT.toNanos();
        while (System.nanoTime() - deadlineNs < 0) {
            boolean declined = Files.notExists(request);
            Optional<ProcessLock> lock = ProcessLock.exclusive(file, POLL_PERIOD);
            if (lock.isPresent()) {
                return lock.get();
            }
            if (declined) {
                throw new UserIOException(
                        UserMessage.of("Another window is hosting this game, and its saved world can only run once."
                                + " Join that game, or stop hosting there."));
            }
        }
        throw new UserIOException(UserMessage.of(
                "This game is open in another window, which does not answer. Close that one, and try again."));
    }

    boolean isWanted() {
        return Files.exists(request);
    }

    void decline() {
        withdraw(request);
    }

    private static void withdraw(Path request) {
        var unused = request.toFile().delete();
    }

    @Override
    public void close() {
        lock.close();
    }
}
