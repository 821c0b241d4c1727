package dev.ninegrid.launcher.console;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonParser;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.QuestRules;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleQuestTest {
    @Test
    void consolePrintsEachNewStep(@TempDir Path folder) throws Exception {
        try (GameServer server =
                GameServer.start(new ServerSetup(), GameSelection.sourceOf(QuestRules.writeIn(folder), null))) {
            String address = "127.0.0.1:" + server.address().getPort();

            CommandRun text = CommandRun.withInput("/hurt\n/hurt\n/who", "console", address, "--name", "Ada");
            CommandRun json = CommandRun.withInput("/hurt\n/who", "console", address, "--name", "Bo", "--json");

            String offer = "[quest on offer] Rats: Talk to Tom -> unit 1 at (1.0, 10.0)";
            String bed = "[quest] Rest: Go to bed -> at (19.0, 10.0)";
            assertEquals(
                    List.of(offer, "[quest] Rest: Get hurt -> at (19.0, 10.0)", bed, offer, bed),
                    text.out().lines().filter(line -> line.startsWith("[quest")).toList());
            assertEquals(List.of("joined", "quests", "quests", "view", "closed"), json.eventNames());
            var list = JsonParser.parseString("""
                    [{"title":"Rats","step":"Talk to Tom","offer":true,"unit":1,"x":1.0,"y":10.0},
                     {"title":"Rest","step":"Go to bed","x":19.0,"y":10.0}]""");
            assertEquals(list, json.events().get(2).get("quests"));
            assertEquals(list, json.events().get(3).get("quests"));
        }
    }
}
