package dev.ninegrid.launcher.console;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.ShopRules;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ConsoleTradingTest {
    private static final String SCRIPT = """
            /open smithy
            /buy sword all
            /buy sword
            /sell gem many
            /open storage
            /deposit gem all
            /open chest
            /withdraw
            /confirm
            /trade Nobody
            """;

    @Test
    void scriptBuysStoresAndLoots(@TempDir Path folder) throws Exception {
        try (GameServer server =
                GameServer.start(new ServerSetup(), GameSelection.sourceOf(ShopRules.writeIn(folder), null))) {
            String address = "127.0.0.1:" + server.address().getPort();

            CommandRun json = CommandRun.withInput(SCRIPT, "console", address, "--name", "Ada", "--json");
            CommandRun text = CommandRun.withInput("/open smithy\n/sell gem 2\n", "console", address, "--name", "Bo");

            assertEquals(
                    """
                    {"event":"shop","title":"Smithy","currency":"coin","balance":100,"sells":{"sword":40,"gem":5},"buys":{"gem":3}}
                    {"event":"shop","title":"Smithy","currency":"coin","balance":20,"sells":{"sword":40,"gem":5},"buys":{"gem":3}}
                    {"event":"error","message":"Not enough coin: you need 40 and have 20."}
                    {"event":"error","message":"/sell takes an item, and then an amount or 'all', such as /sell gem 3."}
                    {"event":"storage","title":"","items":{},"accepts_deposits":true}
                    {"event":"storage","title":"","items":{"gem":10},"accepts_deposits":true}
                    {"event":"container","title":"","items":{"sword":2},"accepts_deposits":true}
                    {"event":"container","title":"","items":{},"accepts_deposits":true}
                    {"event":"error","message":"No trade is open. /trade NAME asks for one."}
                    {"event":"error","message":"No other player called 'Nobody' is near enough to trade."}""".lines().toList(),
                    json.out()
                            .lines()
                            .filter(line -> line.matches("..event...(shop|storage|container|error).*"))
                            .toList());
            assertTrue(text.out().contains("/buy: sword for 40, gem for 5"), text.toString());
            assertTrue(text.out().contains("Balance: 106 coin"), text.toString());
        }
    }
}
