package dev.ninegrid.server.store;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.ninegrid.world.Position;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The saved players. Each has an epoch, so that of two copies of a player only the later one can be saved. */
public final class Saves {
    private final Sql sql;

    Saves(Sql sql) {
        this.sql = sql;
    }

    /** Raises the player's epoch, after which earlier claims can save no more. Empty if the account is gone. */
    public Optional<Claim> claim(long accountId) throws StoreException {
        return sql.write(handle -> handle.createQuery(
                        "UPDATE players SET epoch = epoch + 1 WHERE account_id = :id RETURNING epoch, map, x, y, facing, data")
                .bind("id", accountId)
                .map((row, context) -> new Claim(row.getLong("epoch"), playerIn(row)))
                .findOne());
    }

    /** Raises the players' epochs in one transaction, so that a late save of several of them fails for all or for none. */
    public void voidClaims(Collection<Long> accountIds) throws StoreException {
        sql.write(handle -> {
            PreparedBatch batch = handle.prepareBatch("UPDATE players SET epoch = epoch + 1 WHERE account_id = ?");
            accountIds.stream().sorted().forEach(batch::add);
            return batch.execute();
        });
    }

    /** Writes in one transaction. Returns those that were refused, as their epoch has passed or their account is gone. */
    public List<Save> save(List<Save> saves) throws StoreException {
        return save(saves, any -> false);
    }

    /** If the epoch of one of those that are bound together has passed, all of them are refused. */
    public List<Save> save(List<Save> saves, Predicate<Save> isBound) throws StoreException {
        // Two servers that lock rows in the same order cannot deadlock.
        List<Save> sorted =
                saves.stream().sorted(Comparator.comparingLong(Save::accountId)).toList();
        return sql.write(handle -> {
            handle.execute("SAVEPOINT unwritten");
            List<Save> refused = update(handle, sorted);
            if (refused.stream().noneMatch(save -> isBound.test(save) && exists(handle, save.accountId()))) {
                return refused;
            }
            handle.execute("ROLLBACK TO SAVEPOINT unwritten");
            Map<Boolean, List<Save>> byBond = sorted.stream().collect(Collectors.partitioningBy(isBound));
            return Stream.concat(
                            byBond.getOrDefault(true, List.of()).stream(),
                            update(handle, byBond.getOrDefault(false, List.of())).stream())
                    .toList();
        });
    }

    private static boolean exists(Handle handle, long accountId) {
        return handle.select("SELECT 1 FROM players WHERE account_id = ?", accountId)
                .mapTo(Integer.class)
                .findOne()
                .isPresent();
    }

    private static List<Save> update(Handle handle, List<Save> sorted) {
        if (sorted.isEmpty()) {
            return List.of();
        }
        PreparedBatch batch = handle.prepareBatch("""
                    UPDATE players SET map = :map, x = :x, y = :y, facing = :facing, data = :data
                    WHERE account_id = :id AND epoch = :epoch
                    """);
        for (Save save : sorted) {
            SavedPlayer player = save.player();
            batch.bind("map", player.map())
                    .bind("x", player.position().x())
                    .bind("y", player.position().y())
                    .bind("facing", player.facing())
                    .bind("data", toJson(player.data()))
                    .bind("id", save.accountId())
                    .bind("epoch", save.epoch())
                    .add();
        }
        int[] written = batch.execute();
        return IntStream.range(0, written.length)
                .filter(i -> written[i] == 0)
                .mapToObj(sorted::get)
                .toList();
    }

    /** By the account's name. It reads every player, since the two databases have no JSON syntax in common. */
    public Map<String, String> valuesOf(String key) throws StoreException {
        return sql.read(handle -> handle.createQuery(
                        "SELECT name, map, x, y, facing, data FROM players JOIN accounts ON id = account_id WHERE data LIKE :pattern")
                .bind("pattern", "%" + key + "%")
                .reduceResultSet(new HashMap<String, String>(), (values, row, context) -> {
                    SavedPlayer player = playerIn(row);
                    if (player != null && player.data().containsKey(key)) {
                        values.put(row.getString("name"), player.data().get(key));
                    }
                    return values;
                }));
    }

    private static @Nullable SavedPlayer playerIn(ResultSet row) throws SQLException {
        String map = row.getString("map");
        if (map == null) {
            return null;
        }
        try {
            return new SavedPlayer(
                    map,
                    new Position(row.getInt("x"), row.getInt("y")),
                    row.getInt("facing"),
                    fromJson(Objects.requireNonNullElse(row.getString("data"), "{}")));
        } catch (JsonParseException
                | IllegalStateException
                | IllegalArgumentException
                | UnsupportedOperationException unreadable) {
            throw new SQLDataException(
                    "a player's data is not a JSON object of texts", Fault.DAMAGED_STATE, unreadable);
        }
    }

    private static String toJson(Map<String, String> data) {
        var json = new JsonObject();
        new TreeMap<>(data).forEach(json::addProperty);
        return json.toString();
    }

    private static Map<String, String> fromJson(String json) {
        var data = new HashMap<String, String>();
        JsonParser.parseString(json)
                .getAsJsonObject()
                .asMap()
                .forEach((key, value) -> data.put(key, value.getAsString()));
        return data;
    }
}
