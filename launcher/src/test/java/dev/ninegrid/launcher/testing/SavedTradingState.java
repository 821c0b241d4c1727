package dev.ninegrid.launcher.testing;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * What a database holds of the {@link TradingRules} at one moment, read from its rows.
 *
 * @param gems those of players, chests and messages
 * @param messages those that wait in the table or in a player's inbox, with a gem each
 * @param frames how many the players have played in all, which shows that saving goes on
 */
public record SavedTradingState(int coins, int gems, int chests, int messages, long frames) {
    public static SavedTradingState read(String url) throws SQLException {
        int coins = 0;
        int gems = 0;
        int chests = 0;
        int messages = 0;
        long frames = 0;
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("""
                        SELECT 'player', data FROM players WHERE data IS NOT NULL
                        UNION ALL SELECT kind, data FROM units
                        UNION ALL SELECT 'message', '{}' FROM messages
                        """)) {
            while (rows.next()) {
                JsonObject data = JsonParser.parseString(rows.getString(2)).getAsJsonObject();
                chests += rows.getString(1).equals("chest") ? 1 : 0;
                messages += rows.getString(1).equals("message") ? 1 : 0;
                for (String key : data.keySet()) {
                    String value = data.get(key).getAsString();
                    coins += key.endsWith("item.coin") ? Integer.parseInt(value) : 0;
                    gems += key.endsWith("item.gem") ? Integer.parseInt(value) : 0;
                    messages += key.contains(".inbox.") ? 1 : 0;
                    frames += key.endsWith("attribute.frames") ? Long.parseLong(value.substring(1)) : 0;
                }
            }
        }
        return new SavedTradingState(coins, gems + messages, chests, messages, frames);
    }
}
