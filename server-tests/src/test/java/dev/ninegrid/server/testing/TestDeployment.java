package dev.ninegrid.server.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.store.Database;
import io.netty.util.NetUtil;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The {@link KeyTradingRules} on a server that runs alone, or on a cluster whose logins go to two gates in turn. */
public final class TestDeployment implements AutoCloseable {
    public static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    public enum Kind {
        ALONE,
        CLUSTER
    }

    public final Database database;
    final Scenario world;

    TestDeployment(Kind kind, Path folder) {
        database = Scenario.newDatabase();
        LoadedGame game = TwoMapGame.load(TwoMapGame.writeIn(folder), null, new KeyTradingRules());
        if (kind == Kind.ALONE) {
            world = Scenario.playing(game, database);
        } else {
            var cluster = new SimulatedCluster(game, database);
            world = cluster.start(NodeRole.REALM, NodeRole.CHAT).server;
            cluster.start(NodeRole.GATE);
            cluster.start(NodeRole.GATE);
            cluster.start(NodeRole.ZONE);
            world.runFor(Duration.ofSeconds(2));
        }
    }

    /** Where the next players come from. */
    public TestDeployment from(String address) {
        world.nextAddress = NetUtil.createInetAddressFromIpAddressString(address);
        return this;
    }

    public ChatPlayer guest(String name) {
        return ChatPlayer.as(world, Login.guest(name));
    }

    public ChatPlayer account(String name) {
        return ChatPlayer.account(world, name);
    }

    public ChatPlayer owner() {
        return ChatPlayer.owner(world, "Host");
    }

    public ClientEvent.Closed refusal(Login login) {
        ScenarioPlayer player = world.tryJoining(login, ClientOptions.PLAIN);
        assertFalse(player.isConnected(), login + " was admitted");
        return player.awaitEnd();
    }

    public void await(CompletableFuture<Void> request) {
        world.runUntil(request::isDone);
        request.join();
        world.runFor(Duration.ofMillis(500));
    }

    public void awaitReconnect(ScenarioPlayer player) {
        int before = player.heard(ClientEvent.Reconnected.class).size();
        world.runUntil(() -> player.heard(ClientEvent.Reconnected.class).size() > before || !player.isConnected());
        assertEquals(List.of(), player.heard(ClientEvent.Closed.class));
    }

    @Override
    public void close() {
        database.close();
    }
}
