package dev.ninegrid.server.store.admin;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The queue through which an operator reaches every running server. Anyone who may write to the database may place
 * orders. Orders expire by the database's clock, so the machines' own clocks need not agree.
 */
public final class AdminOrderTable {
    private static final Duration KEPT_AFTER_EXPIRY = Duration.ofMinutes(1);

    private final SqlRunner sql;
    private final String nowMs;
    private final String waiting;
    private Set<Long> seen = Set.of();

    public AdminOrderTable(SqlRunner sql) {
        this.sql = sql;
        nowMs = sql.backend().nowMs();
        waiting = " WHERE expires_ms > " + nowMs;
    }

    /** Takes the unexpired orders that this object has not taken yet. If there are none, nothing is written. */
    public List<AdminOrder> take() throws StoreException {
        return take(kind -> true);
    }

    /** Takes only the wanted kinds, and leaves the rest to other servers. */
    public synchronized List<AdminOrder> take(Predicate<AdminOrder.OrderKind> wanted) throws StoreException {
        List<AdminOrder> current =
                sql.read(handle -> handle.createQuery("SELECT id, kind, target_key, target_label, reason FROM orders"
                                + waiting + " ORDER BY expires_ms")
                        .map((row, context) -> orderIn(row))
                        .filter(order -> wanted.test(order.kind()))
                        .list());
        var taken = new ArrayList<AdminOrder>();
        for (AdminOrder order : current) {
            if (!seen.contains(order.id())
                    && sql.write(handle ->
                                    handle.execute("UPDATE orders SET taken = taken + 1 WHERE id = ?", order.id()))
                            == 1) {
                taken.add(order);
            }
        }
        seen = current.stream().map(AdminOrder::id).collect(Collectors.toSet());
        return taken;
    }

    /** Appends an answer to those of other servers. Does nothing if the operator has stopped waiting. */
    public void answer(long orderId, String answer) throws StoreException {
        sql.write(handle -> handle.execute(
                "UPDATE orders SET answer = coalesce(answer || ?, '') || ? WHERE id = ?", "\n", answer, orderId));
    }

    /** Returns the order's id. No server takes it once its lifetime is over. */
    public long place(AdminOrder.OrderKind kind, @Nullable ModerationTarget target, String reason, Duration lifetime)
            throws StoreException {
        long id = sql.newId();
        sql.write(handle -> {
            handle.execute("DELETE FROM orders WHERE expires_ms < " + nowMs + " - ?", KEPT_AFTER_EXPIRY.toMillis());
            return handle.createUpdate(
                            "INSERT INTO orders (id, kind, target_key, target_label, reason, expires_ms, taken)"
                                    + " VALUES (:id, :kind, :key, :label, :reason, " + nowMs + " + :lifetime, 0)")
                    .bind("id", id)
                    .bind("kind", kind.name())
                    .bind("key", target == null ? null : target.key())
                    .bind("label", target == null ? null : target.toString())
                    .bind("reason", UntrustedText.clean(reason))
                    .bind("lifetime", lifetime.toMillis())
                    .execute();
        });
        return id;
    }

    /** The reason of the unexpired order of this kind that expires first: the oldest, if their lifetimes are equal. */
    public Optional<String> reasonOfOldest(AdminOrder.OrderKind kind) throws StoreException {
        return sql.read(handle -> handle.select(
                        "SELECT reason FROM orders" + waiting + " AND kind = ? ORDER BY expires_ms, id", kind.name())
                .mapTo(String.class)
                .findFirst());
    }

    /** Empty until the server has answered. */
    public Optional<String> answerTo(long orderId) throws StoreException {
        return sql.read(
                handle -> handle.select("SELECT answer FROM orders WHERE id = ? AND answer IS NOT NULL", orderId)
                        .mapTo(String.class)
                        .findOne());
    }

    /** Takes an order back. False if it is too late, because a server has taken it. */
    public boolean withdraw(long orderId) throws StoreException {
        return sql.write(handle -> handle.execute("DELETE FROM orders WHERE id = ? AND taken = 0", orderId) == 1);
    }

    /** Deletes an order, so that a server that starts later does not execute it. */
    public void end(long orderId) throws StoreException {
        sql.write(handle -> handle.execute("DELETE FROM orders WHERE id = ?", orderId));
    }

    private static AdminOrder orderIn(ResultSet row) throws SQLException {
        String key = row.getString("target_key");
        return new AdminOrder(
                row.getLong("id"),
                AdminOrder.OrderKind.valueOf(row.getString("kind")),
                key == null ? null : new ModerationTarget(key, row.getString("target_label")),
                row.getString("reason"));
    }
}
