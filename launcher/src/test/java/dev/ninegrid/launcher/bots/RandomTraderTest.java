package dev.ninegrid.launcher.bots;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.testing.ShopRules;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RandomTraderTest {
    private final CountDownLatch traded = new CountDownLatch(2);

    @Test
    void twoBotsFindEachOtherAndCompleteATrade(@TempDir Path folder) throws Exception {
        try (GameServer server =
                        GameServer.start(new ServerSetup(), GameSelection.sourceOf(ShopRules.writeIn(folder), null));
                var connector = new Connector(1)) {
            var address = ServerAddress.parse("127.0.0.1:" + server.address().getPort());
            start(connector, address, "Ada");
            start(connector, address, "Bo");

            assertTrue(traded.await(30, TimeUnit.SECONDS));
        }
    }

    private void start(Connector connector, ServerAddress address, String name) {
        var trader = new RandomTrader(new SplittableRandom(name.hashCode()));
        var client = new CompletableFuture<GameClient>();
        client.complete(connector.connect(address, name, event -> {
            trader.react(client.join(), event);
            if (event instanceof ClientEvent.Played played) {
                trader.takeTurn(client.join(), played.view());
            } else if (event instanceof ClientEvent.Notice notice
                    && notice.text().startsWith("You have traded")) {
                traded.countDown();
            }
        }));
    }
}
