package dev.ninegrid.fx.chat;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TabCompleterTest {
    private final TabCompleter completer =
            new TabCompleter(() -> Stream.of("Bo Lee", "Bob", "李明", "Bob"), () -> Stream.of("top"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
hello b      | `hello Bo Lee `
hello bo l   | `hello Bo Lee `
@BOB         | `@Bob `
/w b         | `/w "Bo Lee" `
/w "bo       | `/w "Bo Lee" `
/ignore bo l | `/ignore Bo Lee `
/PAR         | `/party `
            /to          | `/top `
你好 李      | `你好 李明 `
nobody       | nobody
""")
    void finishesWhatIsBegun(String typed, String expected) {
        assertEquals(expected, completer.next(typed, 1));
    }

    @Test
    void goesRoundAllThatFit() {
        assertEquals(
                List.of("b", "Bo Lee ", "Bob ", "Bo Lee "),
                Stream.iterate("b", typed -> completer.next(typed, 1)).limit(4).toList());
    }
}
