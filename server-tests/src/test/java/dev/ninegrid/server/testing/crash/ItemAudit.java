package dev.ninegrid.server.testing.crash;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonParser;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.testing.database.FaultyDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts the {@link EconomyRules}'s items in the database's own rows. */
public final class ItemAudit {
    public static final String NOT_CONSERVED = "Items are not conserved";

    private final List<Map<String, Object>> rows;
    private final Map<String, Integer> totals = new TreeMap<>();
    private final Map<String, Map<String, Integer>> itemsByOwner = new TreeMap<>();
    private final List<String> messages = new ArrayList<>();
    private int stocks;

    ItemAudit(FaultyDatabase database) {
        rows = database.query("""
                SELECT 'player' AS kind, name AS owner, data FROM players JOIN accounts ON id = account_id WHERE data IS NOT NULL
                UNION ALL SELECT 'unit', CAST(zone_id AS TEXT), data FROM units
                UNION ALL SELECT 'zone', CAST(id AS TEXT), data FROM zones WHERE data IS NOT NULL AND instance_key = ''
                UNION ALL SELECT 'message', CAST(account_id AS TEXT), body FROM messages
                """);
        EconomyRules.ITEMS.forEach(item -> totals.put(item, 0));
        rows.forEach(row -> read((String) row.get("kind"), (String) row.get("owner"), (String) row.get("data")));
    }

    private void read(String kind, String owner, String data) {
        if (kind.equals("message")) {
            readMessage(data);
            return;
        }
        stocks += kind.equals("zone") ? 1 : 0;
        JsonParser.parseString(data).getAsJsonObject().asMap().forEach((fullKey, json) -> {
            String key = fullKey.replace("economy.", "");
            String value = json.getAsString();
            if (key.startsWith("item.")) {
                add(owner, key.substring("item.".length()), Integer.parseInt(value));
            } else if (key.equals("attribute.bank")) {
                add(owner, "coin", Integer.parseInt(value.substring(1)));
            } else if (key.equals("attribute.born")) {
                stocks++;
            } else if (key.startsWith("inbox.")) {
                readMessage(value);
            }
        });
    }

    private void readMessage(String body) {
        PlayerMail mail = PlayerMail.decode(body).orElseThrow();
        messages.add(body);
        totals.merge(mail.name(), Integer.parseInt(mail.value()), Integer::sum);
    }

    private void add(String owner, String item, int count) {
        boolean isToken = item.equals("token");
        totals.merge(isToken ? "coin" : item, isToken ? count * EconomyRules.TOKEN_PRICE : count, Integer::sum);
        if (count != 0) {
            itemsByOwner.computeIfAbsent(owner, first -> new TreeMap<>()).merge(item, count, Integer::sum);
        }
    }

    /** Each item must add up to the stock of every player and public zone that has been saved. */
    void assertConserved() {
        totals.forEach((item, total) -> assertEquals(
                stocks * EconomyRules.STOCK, total, () -> NOT_CONSERVED + ": " + item + " in the rows " + rows));
    }

    /** How many players and zones have been given their stock. */
    int stocks() {
        return stocks;
    }

    /** Those that wait in the table or in a player's inbox. */
    List<String> messages() {
        return messages;
    }

    Map<String, Integer> itemsOf(String player) {
        return itemsByOwner.getOrDefault(player, Map.of());
    }

    /** What each saved zone holds, in its units and its bank. */
    List<Map<String, Integer>> itemsOfZones() {
        return itemsByOwner.entrySet().stream()
                .filter(entry -> !EconomyRules.PLAYERS.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }
}
