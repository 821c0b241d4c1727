package dev.ninegrid.server.zone.recording;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rank;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.rules.RuleSet;
import java.io.IOException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class AsyncResultCodecTest {
    private final RuleSet rules = RuleSet.of(List.<Game>of(none -> {}));

    private record Loot(String item, int count, Optional<Point> where, Map<DayOfWeek, List<Double>> odds) {}

    AsyncResultCodecTest() throws GameException {}

    private Object roundTrip(Object value) {
        return AsyncResultCodec.decode(AsyncResultCodec.encode(value, null).orElseThrow(), rules)
                .orElseThrow()
                .join();
    }

    @Test
    void plainDataComesBackEqual() {
        var loot = new Loot(
                "gem \ud800",
                3,
                Optional.of(new Point(0.1, -0.0)),
                new TreeMap<>(Map.of(DayOfWeek.MONDAY, List.of(Double.NaN, 2e-3, Double.MIN_VALUE))));
        List<Object> all = Arrays.asList(loot, null, 'x', 1L, 1.5f, true, new Rank("Ada", 7), Instant.EPOCH);

        assertEquals(all, roundTrip(all));
        assertArrayEquals(new int[][] {{1, 2}, {}}, (int[][]) roundTrip(new int[][] {{1, 2}, {}}));
    }

    @Test
    void setKeepsTheOrderThatTheRulesSaw() {
        Set<String> salted = Set.of("a", "b", "c", "d", "e", "f", "g");

        assertEquals(List.copyOf(salted), List.copyOf((Set<?>) roundTrip(salted)));
    }

    @Test
    void whatIsNotPlainDataIsLeftOut() {
        var endless = new ArrayList<Object>();
        endless.add(endless);

        for (Object value :
                List.of(new Object(), endless, "x".repeat(600_000), new TreeSet<String>(Comparator.reverseOrder()))) {
            assertTrue(AsyncResultCodec.encode(value, null).isEmpty());
        }
    }

    @Test
    void failureKeepsItsDescriptionAndLine() {
        var thrown = new CompletionException(new IOException("The shop is down"));
        ByteString bytes = AsyncResultCodec.encode(null, thrown).orElseThrow();

        var again = assertThrows(
                CompletionException.class, AsyncResultCodec.decode(bytes, rules).orElseThrow()::join);

        assertEquals(RuleSet.describe(thrown), RuleSet.describe(again));
    }

    @Test
    void recordThatTheRulesDoNotHaveIsNotMade() {
        ByteString bytes = AsyncResultCodec.encode(new Loot("gem", 1, Optional.empty(), Map.of()), null)
                .orElseThrow();

        assertTrue(AsyncResultCodec.decode(bytes, RuleSet.none()).isEmpty());
    }

    @Test
    void cutOrOverstatedBytesGiveNothing() {
        ByteString bytes = AsyncResultCodec.encode(List.of("a", "b"), null).orElseThrow();
        for (int length = 0; length < bytes.size(); length++) {
            assertTrue(
                    AsyncResultCodec.decode(bytes.substring(0, length), rules).isEmpty());
        }
        assertTrue(AsyncResultCodec.decode(ByteString.copyFrom(new byte[] {0, 's', 127, -1, -1, -1}), rules)
                .isEmpty());
    }
}
