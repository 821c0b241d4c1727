package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.AdminTarget;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.apache.commons.lang3.function.FailableRunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls the database for orders from {@code ninegrid admin}. Each poll also checks that the database works. */
public final class AdminOrderPoller {
    public static final Duration PERIOD = Duration.ofMillis(500);

    private static final Logger LOG = LoggerFactory.getLogger(AdminOrderPoller.class);

    private final Database database;
    private final StoreHealth health;
    private final AdminTarget world;
    private final Executor queries;

    public AdminOrderPoller(Database database, StoreHealth health, AdminTarget world, Executor queries) {
        this.database = database;
        this.health = health;
        this.world = world;
        this.queries = queries;
    }

    /** Blocks on the database. */
    public void poll() {
        Predicate<AdminOrder.OrderKind> isOwn = kind ->
                world.canListPlayers() || (kind != AdminOrder.OrderKind.WHO && kind != AdminOrder.OrderKind.CLUSTER);
        attempt(
                StoreHealth.Operation.READING,
                () -> database.orders().take(isOwn).forEach(this::execute));
        if (health.fails(StoreHealth.Operation.WRITING)) {
            attempt(StoreHealth.Operation.WRITING, database::check);
        }
    }

    private void execute(AdminOrder order) {
        var unused = outcomeOf(order)
                .thenAcceptAsync(
                        lines -> attempt(
                                StoreHealth.Operation.WRITING,
                                () -> database.orders().answer(order.id(), String.join("\n", lines))),
                        queries)
                .exceptionally(failure -> {
                    LOG.error("The admin order {} could not be carried out", order.kind(), failure);
                    return null;
                });
    }

    private CompletableFuture<List<String>> outcomeOf(AdminOrder order) {
        ModerationTarget target = order.target();
        if (order.kind() == AdminOrder.OrderKind.ROLL_CALL) {
            return CompletableFuture.completedFuture(world.nodeName().stream().toList());
        }
        if (order.kind() == AdminOrder.OrderKind.CLUSTER) {
            return world.describeCluster();
        }
        if (order.kind() == AdminOrder.OrderKind.WHO || target == null) {
            return world.members()
                    .thenApply(members -> members.stream()
                            .map(member -> member.getName() + (member.getAway() ? "\taway" : ""))
                            .toList());
        }
        return switch (order.kind()) {
            case BAN ->
                world.kick(
                        KickFilter.anyone(target),
                        Code.BANNED,
                        KickReasons.withReason(UserMessage.of("You are banned from this server."), order.reason()));
            case RESERVE -> world.kick(KickFilter.guests(target), Code.NAME_TAKEN, KickReasons.NAME_REGISTERED);
            default ->
                world.kick(
                        KickFilter.anyone(target),
                        Code.KICKED,
                        KickReasons.withReason(
                                UserMessage.of("The server's host has logged you out."), order.reason()));
        };
    }

    private void attempt(StoreHealth.Operation use, FailableRunnable<StoreException> work) {
        try {
            work.run();
            health.worked(use);
        } catch (StoreException failure) {
            health.failed(use, failure);
        }
    }
}
