package dev.ninegrid.game;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GameDataReaderTest {
    private static final String CLEAN =
            "{\n\"actions\": {\"zap\": {\"key\": \"Z\", \"target\": \"point\", \"icon\": \"art/zap.png\"}}\n}";

    @Test
    void readsAFileAsEditorsSaveAndPeopleTypeIt() throws GameException {
        String typed = "\uFEFF"
                + CLEAN.replace("\n", "\r\n\r\n")
                        .replace("\"Z\"", "\" z\"")
                        .replace("point", "Point")
                        .replace("art/", ".\\\\art\\\\");

        assertEquals(
                GameDataReader.read(CLEAN.getBytes(UTF_8)).actions(),
                GameDataReader.read(typed.getBytes(UTF_8)).actions());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"units": {},}                                  | near line 1
            {"units": {}, "units": {}}                      | "units" is given a second time
            {"unit": {}}                                    | "unit" is no key that Ninegrid knows
            {"version": 2}                                  | Upgrade Ninegrid
            {"units": {"Big Rat": {}}}                      | "units.Big Rat" cannot be a name
            {"units": {"rat": {"speed": "2"}}}              | with no quotes
            {"units": {"rat": {"sprite": "rat"}}}           | not in "sprites"
            {"units": {"door": {"blocks": true}}}           | such as [2, 1]
            {"units": {"door": {"blocks": [1, 0]}}}         | each from 0.05 to 64
            {"units": {"door": {"blocks": [1, "1"]}}}       | such as [2, 1]
            {"units": {"player": {"blocks": [1, 1]}}}       | cannot make players walls
            {"units": {"door": {"blocks_unless": "open"}}}  | Add "blocks"
            {"units": {"rat": {"hidden_when": "Is Hid"}}}   | cannot name an attribute
            {"units": {"rat": {"radius": 16}}}              | from 0.05 to 8
            {"units": {"dart": {"projectile": {"hits": ["rat"]}}}} | not in "units"
            {"actions": {"a": {"line_of_sight": true}}}     | needs something to see
            {"maps": {"town": {"music": "song"}}}           | not in "sounds"
            {"maps": {"town": {"tint": "dark"}}}            | "maps.town.tint" is "dark"
            {"sounds": {"hit": {"volume": 1}}}              | "sounds.hit.file" is missing
            {"sounds": {"hit": "../hit.ogg"}}               | outside the game's folder
            {"sounds": {"hit": {"file": "a.ogg", "volume": 80}}} | from 0 to 1
            {"effects": {"pop": {"sound": "pop"}}}          | not in "sounds"
            {"units": {"rat": {"layers": ["Hat"]}}}         | must list attributes
            {"units": {"rat": {"light": 200}}}              | from 0 to 32
            {"units": {"rat": {"boss": true}}}              | needs a bar to show
            {"max_rewind": 2}                               | from 0 to 1
            {"actions": {"a": {"key": "W"}}}                | are taken
            {"actions": {"a": {"key": "1"}, "b": {"key": "1"}}} | which another action has
            {"sprites": {"a": {"image": "../secret.png"}}}  | outside the game's folder
            {"translations": {"zh_CN": {}}}                 | Here it knows en, zh-Hans
            {"translations": {"en": {"a {0}": "{1}"}}}      | has other holes than its translation
            {"translations": {"en": {"a {0}": "{0}{0}"}}}   | has other holes than its translation
            """)
    void namesWhatIsWrong(String text, String expected) {
        String message = assertThrows(GameException.class, () -> GameDataReader.read(text.getBytes(UTF_8)))
                .getMessage();

        assertTrue(message.startsWith("game.json") && message.contains(expected), message);
    }

    @Test
    void refusesMoreRadiiThanItBakesMeshesFor() {
        String text = IntStream.rangeClosed(1, 17)
                .mapToObj(size -> "\"rat" + size + "\": {\"radius\": " + size / 10.0 + "}")
                .collect(Collectors.joining(", ", "{\"units\": {", "}}"));

        assertTrue(assertThrows(GameException.class, () -> GameDataReader.read(text.getBytes(UTF_8)))
                .getMessage()
                .contains("\"units.rat17.radius\" is one too many"));
    }

    @Test
    void namesAnotherEncoding() {
        assertTrue(assertThrows(GameException.class, () -> GameDataReader.read(CLEAN.getBytes(UTF_16)))
                .getMessage()
                .contains("UTF-8"));
    }

    @Test
    void clientPassesOverWhatANewerServerAdds() throws GameException {
        assertEquals(
                Set.of("zap"),
                GameDataReader.readSent(CLEAN.replace("\"key\"", "\"sound\": 1, \"key\""))
                        .actions()
                        .keySet());
    }
}
