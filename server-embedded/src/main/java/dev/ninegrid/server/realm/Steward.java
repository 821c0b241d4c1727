package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Overseer;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.Order;
import dev.ninegrid.server.store.StoreException;
import dev.ninegrid.server.store.Target;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.apache.commons.lang3.function.FailableRunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks into the database now and then: for the orders that {@code ninegrid admin} leaves there, and to see that it works. */
public final class Steward {
    public static final Duration PERIOD = Duration.ofMillis(500);

    private static final Logger LOG = LoggerFactory.getLogger(Steward.class);

    private final Database database;
    private final StoreHealth health;
    private final Overseer world;
    private final Executor clerks;

    public Steward(Database database, StoreHealth health, Overseer world, Executor clerks) {
        this.database = database;
        this.health = health;
        this.world = world;
        this.clerks = clerks;
    }

    /** Blocks. */
    public void makeRound() {
        Predicate<Order.Kind> isOwn = kind -> world.seesAll() || (kind != Order.Kind.WHO && kind != Order.Kind.CLUSTER);
        attempt(StoreHealth.Use.READING, () -> database.orders().take(isOwn).forEach(this::carryOut));
        if (health.fails(StoreHealth.Use.WRITING)) {
            attempt(StoreHealth.Use.WRITING, database::check);
        }
    }

    private void carryOut(Order order) {
        var unused = outcomeOf(order)
                .thenAcceptAsync(
                        lines -> attempt(
                                StoreHealth.Use.WRITING,
                                () -> database.orders().answer(order.id(), String.join("\n", lines))),
                        clerks)
                .exceptionally(failure -> {
                    LOG.error("The admin order {} could not be carried out", order.kind(), failure);
                    return null;
                });
    }

    private CompletableFuture<List<String>> outcomeOf(Order order) {
        Target target = order.target();
        if (order.kind() == Order.Kind.ROLL_CALL) {
            return CompletableFuture.completedFuture(world.nodeName().stream().toList());
        }
        if (order.kind() == Order.Kind.CLUSTER) {
            return world.describeCluster();
        }
        if (order.kind() == Order.Kind.WHO || target == null) {
            return world.members()
                    .thenApply(members -> members.stream()
                            .map(member -> member.getName() + (member.getAway() ? "\taway" : ""))
                            .toList());
        }
        return switch (order.kind()) {
            case BAN ->
                world.expel(
                        Unwanted.anyone(target),
                        Code.BANNED,
                        Sentences.withReason("You are banned from this server", order.reason()));
            case RESERVE -> world.expel(Unwanted.guests(target), Code.NAME_TAKEN, Sentences.NAME_REGISTERED);
            default ->
                world.expel(
                        Unwanted.anyone(target),
                        Code.KICKED,
                        Sentences.withReason("The server's host has logged you out", order.reason()));
        };
    }

    private void attempt(StoreHealth.Use use, FailableRunnable<StoreException> chore) {
        try {
            chore.run();
            health.worked(use);
        } catch (StoreException failure) {
            health.failed(use, failure);
        }
    }
}
