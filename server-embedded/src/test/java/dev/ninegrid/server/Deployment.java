package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.node.NodeRole;
import dev.ninegrid.server.store.Database;
import io.netty.util.NetUtil;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The {@link Market} on a server that runs alone, or on a cluster whose logins go to two gates in turn. */
final class Deployment implements AutoCloseable {
    static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    enum Kind {
        ALONE,
        CLUSTER
    }

    final Database database;
    final Scenario world;

    Deployment(Kind kind, Path folder) {
        database = Scenario.newDatabase();
        LoadedGame game = Arena.load(Arena.writeIn(folder), null, new Market());
        if (kind == Kind.ALONE) {
            world = Scenario.playing(game, database);
        } else {
            var fleet = new Fleet(game, database);
            world = fleet.start(NodeRole.REALM, NodeRole.CHAT).server;
            fleet.start(NodeRole.GATE);
            fleet.start(NodeRole.GATE);
            fleet.start(NodeRole.ZONE);
            world.runFor(Duration.ofSeconds(2));
        }
    }

    /** Where the next players come from. */
    Deployment from(String address) {
        world.nextAddress = NetUtil.createInetAddressFromIpAddressString(address);
        return this;
    }

    Talker guest(String name) {
        return Talker.as(world, Login.guest(name));
    }

    Talker account(String name) {
        return Talker.account(world, name);
    }

    Talker owner() {
        return Talker.owner(world, "Host");
    }

    ClientEvent.Closed refusal(Login login) {
        TestPlayer player = world.tryJoining(login, ClientOptions.PLAIN);
        assertFalse(player.isConnected(), login + " was admitted");
        return player.awaitEnd();
    }

    void await(CompletableFuture<Void> request) {
        world.runUntil(request::isDone);
        request.join();
        world.runFor(Duration.ofMillis(500));
    }

    void awaitReconnect(TestPlayer player) {
        int before = player.heard(ClientEvent.Reconnected.class).size();
        world.runUntil(() -> player.heard(ClientEvent.Reconnected.class).size() > before || !player.isConnected());
        assertEquals(List.of(), player.heard(ClientEvent.Closed.class));
    }

    @Override
    public void close() {
        database.close();
    }
}
