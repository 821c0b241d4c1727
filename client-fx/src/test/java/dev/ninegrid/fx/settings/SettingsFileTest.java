package dev.ninegrid.fx.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.fx.language.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    @TempDir
    Path folder;

    @Test
    void choicesAreThereNextTime() {
        Path file = folder.resolve("new folder/settings.json");
        PlayerSettings chosen = PlayerSettings.NONE
                .withName("小明 \"<b>\"")
                .withUiScale(150)
                .withVolumes(new Volumes(5, 0, 100))
                .withAddress("[::1]:7000")
                .withLanguage(Language.SIMPLIFIED_CHINESE)
                .withWorkbench(new WorkbenchLayout(true, 500, List.of("ask", "a later tool"), Map.of("ask", 240)))
                .withLastMap("C:\\a b.tmx")
                .withKeys(KeyBindings.DEFAULT.with(KeyAction.RUN, List.of(KeyCode.CONTROL, KeyCode.Q)));
        new SettingsFile(file).save(chosen);
        assertEquals(chosen, new SettingsFile(file).current());
    }

    @Test
    void panelHeightsAreOptionalAndKeptInRange() throws IOException {
        String text = "{\"version\":1,\"workbench\":{\"open\":true,\"width\":420,\"tools\":[\"ask\"]%s}}";
        Path file = Files.writeString(folder.resolve("s.json"), text.formatted(""));
        assertEquals(
                new WorkbenchLayout(true, 420, List.of("ask"), Map.of()),
                new SettingsFile(file).current().workbench());

        Files.writeString(file, text.formatted(",\"heights\":{\"ask\":1,\"zone\":99999,\"aoi\":null,\"frames\":-5}"));
        assertEquals(
                Map.of("ask", 80, "zone", 2_000),
                new SettingsFile(file).current().workbench().heights());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"version\":1,\"name\":\"Ada\"}",
                "\uFEFF{\"version\":1,\"name\":\"Ada\"}",
                "\r\n{\r\n\t\"name\" : \"Ada\",\r\n\t\"version\" : \"1\", \"address\": null\r\n}\r\n\r\n"
            })
    void opensAsEditorsSaveIt(String text) throws IOException {
        var settings = new SettingsFile(Files.writeString(folder.resolve("s.json"), text));
        assertEquals(Optional.empty(), settings.problem());
        assertEquals(PlayerSettings.NONE.withName("Ada"), settings.current());
    }

    @Test
    void typedKeysIgnoreCaseAndTakeAKeyFromItsUsualAction() throws IOException {
        Path file = Files.writeString(folder.resolve("s.json"), "{\"version\":1,\"keys\":{\"Up\":\" s \"}}");

        KeyBindings keys = new SettingsFile(file).current().keys();

        assertEquals(List.of(KeyCode.S), keys.of(KeyAction.UP));
        assertEquals(List.of(KeyCode.DOWN), keys.of(KeyAction.DOWN));
    }

    @Test
    void everyKeyThatCanBeBoundIsReadBackAsItself() {
        for (KeyCode key :
                Arrays.stream(KeyCode.values()).filter(KeyBindings::canBind).toList()) {
            KeyBindings keys = KeyBindings.DEFAULT.with(KeyAction.RUN, List.of(key));
            assertEquals(keys, KeyBindingsJson.read(KeyBindingsJson.write(keys)));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "zh-Hans, SIMPLIFIED_CHINESE",
        "' zh_CN', SIMPLIFIED_CHINESE",
        "EN-gb, ENGLISH",
        "System, SYSTEM",
        "'', SYSTEM"
    })
    void languageIsReadAsPeopleWriteIt(String typed, Language meant) throws IOException {
        var settings = new SettingsFile(
                Files.writeString(folder.resolve("s.json"), "{\"version\":1,\"language\":\"" + typed + "\"}"));

        assertEquals(Optional.empty(), settings.problem());
        assertEquals(meant, settings.current().language());
    }

    @Test
    void earlierFileThatUsesTheNewKeysAndLettersOpensWhole() throws IOException {
        Path file = Files.writeString(
                folder.resolve("s.json"),
                "{\"version\":1,\"name\":\"Ada\",\"volume\":\"loud\",\"uiScale\":9000,\"keys\":{\"run\":\"M\"}}");
        var settings = new SettingsFile(file);
        settings.save(settings.current().withAddress("example"));

        PlayerSettings read = new SettingsFile(file).current();
        assertEquals(Optional.empty(), settings.problem());
        assertEquals(List.of("Ada", 200, Volumes.DEFAULT), List.of(read.name(), read.uiScale(), read.volumes()));
        assertEquals(Optional.of(KeyAction.RUN), read.keys().actionOf(KeyCode.M));
        assertTrue(Files.readString(file).contains("\"volume\": \"loud\""));
    }

    @Test
    void gameTakesOnlyTheNewDefaultKeys() {
        KeyBindings keys =
                KeyBindings.DEFAULT.with(KeyAction.HIDE_HUD, List.of(KeyCode.H)).inGame(any -> true);

        assertEquals(Optional.empty(), keys.actionOf(KeyCode.M));
        assertEquals(Optional.of(KeyAction.HIDE_HUD), keys.actionOf(KeyCode.H));
        assertEquals(Optional.of(KeyAction.UP), keys.actionOf(KeyCode.W));
    }

    @Test
    void keysOfOthersSurviveASave() throws IOException {
        Path file = Files.writeString(folder.resolve("s.json"), "{\"version\":1,\"mine\":\"kept\"}");
        new SettingsFile(file).save(PlayerSettings.NONE.withName("Ada"));
        assertTrue(Files.readString(file).contains("\"mine\": \"kept\""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"version":1,"name":          | is not valid JSON near line 1
            {"version":1.0}               | "version" that is a whole number
            {"name":"Ada"}                | has no "version"
            {"version":1,"name":["Ada"]}  | "name" that is not text
            {"version":1,"language":"fr"} | none of system, en and zh-Hans
            {"version":1,"keys":["W"]}    | "keys" that are not
            {"version":1,"keys":{"jump":"J"}}           | jump, which is none of up, down
            {"version":1,"keys":{"up":"F1"}}            | F1', which is unknown or has another use
            {"version":1,"keys":{"up":"J","run":"j"}}   | J two actions
            {"version":1,"keys":{"up":["I","J","L"]}}   | more than two
            {"version":1,"workbench":{"width":"wide"}}  | "workbench" that is not like
            {"version":99}                | newer Ninegrid
            """)
    void anUnusableFileIsNamedAndLeftAlone(String text, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("s.json"), text);
        var settings = new SettingsFile(file);
        settings.save(PlayerSettings.NONE.withName("Bo"));
        String problem = settings.problem().orElseThrow();
        assertTrue(problem.contains(cause) && problem.contains(file.toString()), problem);
        assertEquals(text, Files.readString(file));
        assertEquals("Bo", settings.current().name());
    }
}
