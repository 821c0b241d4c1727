package dev.ninegrid.launcher.testing;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.View;
import dev.ninegrid.server.GameServer;

/** A player of the {@link ChestRules}. */
public record ChestPlayer(SocketPlayer player, View atLogin) {
    public static ChestPlayer join(Connector connector, ServerAddress address, Login login)
            throws InterruptedException {
        var player = new SocketPlayer(connector, address, login, ClientOptions.PLAIN);
        return new ChestPlayer(player, player.next(ClientEvent.Joined.class).view());
    }

    public static ChestPlayer join(Connector connector, GameServer server, String name) throws InterruptedException {
        return join(
                connector,
                new ServerAddress("127.0.0.1", server.address().getPort()),
                Login.owner(name, server.ownerKey()));
    }

    /** Such as "chest 40, own 10". */
    public String loot() throws Exception {
        player.client.command("loot", "").get();
        return player.next(ClientEvent.Card.class).text();
    }

    public String awaitWarning() throws InterruptedException {
        ClientEvent.Notice notice = player.next(ClientEvent.Notice.class);
        return notice.warning() ? notice.text() : awaitWarning();
    }
}
