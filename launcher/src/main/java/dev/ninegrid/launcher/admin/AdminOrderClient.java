package dev.ninegrid.launcher.admin;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.ModerationTarget;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends admin orders to the running servers through their database, and waits for the answers. */
record AdminOrderClient(Database database) {
    /** A server polls for orders twice a second. */
    private static final Duration PICKUP_TIMEOUT = Duration.ofSeconds(3);

    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration WAIT_FOR_OTHER_SERVERS = Duration.ofMillis(700);
    private static final Duration POLL = Duration.ofMillis(50);

    /** Returns the lines of the answer. Fails if no server is running. */
    List<String> ask(AdminOrder.OrderKind kind, @Nullable ModerationTarget target, String reason) throws IOException {
        return askIfRunning(kind, target, reason)
                .orElseThrow(() -> new IOException("No server is running on the " + database
                        + ". Start one, or give the --data, --database or --config that it was started with."
                        + " A cluster that has lost its coordinator answers again once another node has taken over."));
    }

    /**
     * Removes players from the game after a change that is already stored. It succeeds even if no server is running.
     *
     * @return whether anyone was removed
     */
    boolean remove(AdminOrder.OrderKind kind, ModerationTarget target, String reason, Terminal terminal)
            throws IOException {
        Optional<List<String>> removed = askIfRunning(kind, target, reason);
        removed.ifPresentOrElse(
                names -> names.forEach(name -> terminal.printRow("Removed " + name + " from the game.")),
                () -> terminal.printNote("No server is running on this database, so there was nobody to remove."));
        return !removed.orElse(List.of()).isEmpty();
    }

    /**
     * Removes a guest with this name, without waiting for an answer. The owner of the account with that name is not
     * affected.
     */
    void removeGuest(String name) throws IOException {
        database.orders().place(AdminOrder.OrderKind.RESERVE, ModerationTarget.name(name), "", PICKUP_TIMEOUT);
    }

    /** Whether any of these servers answers a liveness check, within the timeout that servers use for each other. */
    boolean anyAnswers(Collection<Long> servers) throws IOException {
        var questions = new HashMap<Long, Long>();
        for (long server : servers) {
            questions.put(server, database.servers().ask(server));
        }
        long deadlineNs = System.nanoTime() + ANSWER_TIMEOUT.toNanos();
        while (!questions.isEmpty() && System.nanoTime() - deadlineNs < 0) {
            pause(POLL);
            for (Map.Entry<Long, Long> question : questions.entrySet()) {
                if (database.servers().hasAnswered(question.getKey(), question.getValue())) {
                    return true;
                }
            }
        }
        return false;
    }

    private Optional<List<String>> askIfRunning(
            AdminOrder.OrderKind kind, @Nullable ModerationTarget target, String reason) throws IOException {
        long order = database.orders().place(kind, target, reason, PICKUP_TIMEOUT);
        Optional<String> answer = await(order, PICKUP_TIMEOUT);
        if (answer.isEmpty() && database.orders().withdraw(order)) {
            return Optional.empty();
        }
        String text = answer.isPresent()
                ? answer.get()
                : await(order, ANSWER_TIMEOUT)
                        .orElseThrow(() -> new IOException(
                                "The server took the order, but has not answered. See its log, and try again."));
        pause(WAIT_FOR_OTHER_SERVERS);
        String fromAll = database.orders().answerTo(order).orElse(text);
        database.orders().end(order);
        return Optional.of(
                fromAll.lines().filter(line -> !line.isEmpty()).distinct().toList());
    }

    private Optional<String> await(long order, Duration patience) throws IOException {
        long deadlineNs = System.nanoTime() + patience.toNanos();
        while (true) {
            Optional<String> answer = database.orders().answerTo(order);
            if (answer.isPresent() || System.nanoTime() - deadlineNs >= 0) {
                return answer;
            }
            pause(POLL);
        }
    }

    private static void pause(Duration time) throws InterruptedIOException {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The wait for the server's answer was interrupted. Try again.");
        }
    }
}
