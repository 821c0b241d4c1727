package dev.ninegrid.server.store;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.ninegrid.world.Position;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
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

    /** Writes in one transaction. Returns those that were refused, as their epoch has passed or their account is gone. */
    public List<Save> save(List<Save> saves) throws StoreException {
        if (saves.isEmpty()) {
            return List.of();
        }
        // Two servers that lock rows in the same order cannot deadlock.
        List<Save> sorted =
                saves.stream().sorted(Comparator.comparingLong(Save::accountId)).toList();
        int[] written = sql.write(handle -> {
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
            return batch.execute();
        });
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
