package dev.ninegrid.protocol.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.ibm.icu.text.UnicodeSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfusableNamesTest {
    @ParameterizedTest
    @CsvSource({
        "Ada, \u0410da",
        "Ada, \u0430DA",
        "Hugh, \u041DUGH",
        "Alice, AIice",
        "Alice, ALlCE",
        "Alice, aIice",
        "Alice, Ali\u0307ce",
        "Bob, B0b",
        "Tom, Torn",
        "Ada, \uFF21d\u0430",
        "Ada, A\u200Ada",
        "Ada Lee, Ada\u3164Lee",
        "Ada Lee, Ada\u2800Lee",
        "Ada Lee, Ada \u2065 Lee",
        "Ada, \u200Fa\u200Fd\u200FA",
        "Ada, Ada\uD834\uDD59",
        "Ada, Ada\uFFFC",
        "\u53E3, \u30ED"
    })
    void namesThatLookTheSameMatch(String name, String twin) {
        assertTrue(ConfusableNames.match(name, twin));
    }

    @ParameterizedTest
    @CsvSource({
        "Bot 1, Bot 10",
        "Bot 11, Bot 1 1",
        "Lisa, Ilsa",
        "Ali, All",
        "Zoe, Zo\u00EB",
        "Anna, Ann A",
        "Bo, Bo.",
        "\u674E\u660E, \u674E\u670B"
    })
    void ordinaryNamesStayApart(String name, String other) {
        assertFalse(ConfusableNames.match(name, other));
    }

    @Test
    void noCharacterThatUnicodeCallsIgnorableMakesANewName() {
        for (String ignorable : new UnicodeSet("[:Default_Ignorable_Code_Point:]")) {
            assertTrue(
                    ConfusableNames.match("Ada", "Ad" + ignorable + "a"),
                    () -> Integer.toHexString(ignorable.codePointAt(0)));
            assertTrue(ConfusableNames.newNameProblem(ignorable).isPresent());
        }
    }

    @Test
    void tenThousandBotsAllGetTheirNames() {
        var bots = new ConfusableNameIndex<Integer>();
        for (int number = 1; number <= 10_000; number++) {
            assertEquals(List.of(), bots.find("Bot " + number));
            bots.add("Bot " + number, number);
        }
        assertEquals(List.of(10), bots.find("Bot lO"));
    }
}
