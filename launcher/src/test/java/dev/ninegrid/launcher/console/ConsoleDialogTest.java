package dev.ninegrid.launcher.console;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.DialogRules;
import dev.ninegrid.launcher.testing.TestGameFolder;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ConsoleDialogTest {
    private static final String SCRIPT = "/choose haggle\n/choose 2\n/choose engrave Sting\n/talk\n/close\n";

    @Test
    void scriptAnswersADialogThatOpensOnJoining(@TempDir Path folder) throws Exception {
        Path game = TestGameFolder.write(folder, DialogRules.class, "");
        try (GameServer server = GameServer.start(new ServerSetup(), GameSelection.sourceOf(game, null))) {
            String address = "127.0.0.1:" + server.address().getPort();

            CommandRun json = CommandRun.withInput(SCRIPT, "console", address, "--name", "Ada", "--json");
            CommandRun text = CommandRun.withInput(SCRIPT, "console", address, "--name", "Bo");

            String offer = """
                    {"event":"dialog","title":"Marta","text":"What will it be?","options":[{"id":"haggle","text":"A discount"},\
                    {"id":"name","text":"Name my sword"},{"id":"bye","text":"Nothing"}]}""";
            assertEquals(
                    """
                    OFFER
                    {"event":"error","message":"Not on your life."}
                    {"event":"dialog","title":"Engraving","text":"","options":[{"id":"engrave","text":"Engrave"}],\
                    "text_field":{"label":"Name","max_length":8}}
                    {"event":"interaction_closed"}
                    {"event":"notice","text":"Chose engrave 'Sting'"}
                    OFFER
                    {"event":"interaction_closed"}""".replace("OFFER", offer).lines().toList(),
                    json.out()
                            .lines()
                            .filter(line -> !line.matches("\\{\"event\":\"(joined|chat|closed)\".*"))
                            .toList());
            assertTrue(text.out().contains("2. Name my sword (/choose name)"), text.toString());
            assertTrue(text.out().contains("Chose engrave 'Sting'"), text.toString());
        }
    }
}
