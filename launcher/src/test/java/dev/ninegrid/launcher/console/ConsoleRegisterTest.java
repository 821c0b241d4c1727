package dev.ninegrid.launcher.console;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ConsoleRegisterTest {
    @Test
    void guestWhoRegistersIsWhereTheyWereAtTheNextLogin() throws Exception {
        try (GameServer server = GameServer.start(new ServerSetup(), GameSelection.sourceOf(null, null))) {
            String address = "127.0.0.1:" + server.address().getPort();

            CommandRun guest = CommandRun.withSecrets(
                    List.of("long enough", "long enough"),
                    "/steer 90\n/wait 0.3\n/stop\n/register\nhello\n/register\n",
                    "console",
                    address,
                    "--name",
                    "Ada",
                    "--json");
            CommandRun account = CommandRun.withSecrets(
                    List.of("long enough"), "/stop\n", "console", address, "--name", "Ada", "--json");

            assertEquals(0, guest.exitCode(), guest.toString());
            for (String told : List.of("Your account has been created", "hello", "You have an account already")) {
                assertTrue(guest.out().contains(told), guest.toString());
            }
            assertEquals(placeOf(guest), placeOf(account));
        }
    }

    private static String placeOf(CommandRun run) {
        return run.out()
                .lines()
                .filter(line -> line.contains("\"stopped\""))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".*(\"x\":[^,]+,\"y\":[^,}]+).*", "$1");
    }
}
