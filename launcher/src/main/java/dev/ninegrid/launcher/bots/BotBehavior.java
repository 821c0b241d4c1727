package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import java.util.concurrent.CompletableFuture;

/** Decides what a headless player does in response to each client event. */
@FunctionalInterface
interface BotBehavior {
    void react(GameClient client, ClientEvent event);

    default GameClient join(Connector connector, ServerAddress address, Login login, ClientOptions options) {
        // The first event can arrive just before connect returns, so the listener waits for the client.
        var client = new CompletableFuture<GameClient>();
        client.complete(connector.connect(address, login, options, event -> react(client.join(), event)));
        return client.join();
    }
}
