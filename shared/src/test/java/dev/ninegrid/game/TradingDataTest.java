package dev.ninegrid.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TradingDataTest {
    @Test
    void mistakesNameTheirKey() {
        Map.of(
                        "'shops': {'s': {}}", "shops.s.currency",
                        "'shops': {'s': {'currency': 'coin', 'sells': {'gme': 1}}}", "shops.s.sells.gme",
                        "'shops': {'s': {'currency': 'coin', 'sells': {'gem': -1}}}", "shops.s.sells.gem",
                        "'shops': {'s': {'currency': 'coin', 'sells': {'gem': null}}}", "shops.s.sells.gem",
                        "'shops': {'s': {'currency': 'coin', 'buys': {'gem': 1.5}}}", "shops.s.buys.gem",
                        "'shops': {'s': {'currency': 'coin', 'buys': {'coin': 2}}}", "shops.s.buys.coin",
                        "'trade': 'yes'", "trade",
                        "'trade': {'currency': 'coin'}", "trade.currency")
                .forEach((entry, key) -> {
                    String message =
                            assertThrows(GameException.class, () -> read(entry)).getMessage();
                    assertTrue(message.contains('"' + key + '"'), message);
                });
    }

    @Test
    void clientsLearnWhatCanBeTradedButNoPrices() throws GameException {
        GameData data = read("'trade': {'range': 3}, 'shops': {'s': {'currency': 'coin', 'sells': {'gem': 1}}}");

        GameData sent = GameDataReader.readSent(new ClientGameData(data, Set.of(), false).json());

        assertEquals(3_000, data.trade().range());
        assertTrue(sent.trade().enabled());
        assertTrue(sent.items().get("coin").tradable());
        assertFalse(sent.items().get("gem").tradable());
        assertEquals(Map.of(), sent.shops());
    }

    private static GameData read(String entries) throws GameException {
        String json = "{'items': {'coin': {}, 'gem': {'tradable': false}}, " + entries + "}";
        return GameDataReader.read(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }
}
