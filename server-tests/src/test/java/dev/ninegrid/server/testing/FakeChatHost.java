package dev.ninegrid.server.testing;

import dev.ninegrid.server.ChatServer;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.net.ConnectionAcceptor;
import dev.ninegrid.server.social.RemoteChatConfig;
import dev.ninegrid.server.social.RemoteChatServiceLink;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A real chat service that runs apart, on the fake clock and wires, and the game servers that share it. */
public final class FakeChatHost {
    public static final Duration KEEP = Duration.ofSeconds(40);

    final MockTicker clock = Ticker.newMockTicker();
    final List<Scenario> games = new ArrayList<>();

    /** Game servers cannot reach it, though players can. */
    public boolean gamesAreCutOff;

    private final List<FakeConnection> cables = new ArrayList<>();
    private final Map<Scenario, FakeConnection> gameCables = new HashMap<>();
    private EmbeddedChannel thread;
    private ConnectionAcceptor acceptor;

    public FakeChatHost() {
        start();
    }

    public static String secretOf(String server) {
        return "the secret of " + server;
    }

    public static ServerSetup setupOf(String server) {
        return new ServerSetup().sharedChat(new RemoteChatConfig("chat", 1, server, secretOf(server), ""));
    }

    public void start() {
        thread = EmbeddedChannel.builder().ticker(clock).build();
        acceptor = ChatServer.frontOf(
                thread.eventLoop(),
                Scenario.calendarOf(clock),
                new ServerSetup(),
                new ChatServer.ChatServerOptions(
                        Map.of("east", secretOf("east"), "west", secretOf("west")), KEEP, null),
                null);
    }

    /** As kill -9 would. */
    public void crash() {
        acceptor = null;
        for (FakeConnection cable : cables) {
            var unused = cable.clientEnd.close();
        }
        cables.clear();
    }

    /** Null while it is down. */
    public FakeConnection plugIn() {
        if (acceptor == null) {
            return null;
        }
        var cable = new FakeConnection(clock, null);
        acceptor.serve(cable.serverEnd, new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
        cables.add(cable);
        return cable;
    }

    CompletableFuture<RemoteChatServiceLink.Socket> dialFor(Scenario game) {
        FakeConnection cable = gamesAreCutOff || game.crashed ? null : plugIn();
        if (cable == null) {
            return CompletableFuture.failedFuture(new IOException("Nothing answers there."));
        }
        gameCables.put(game, cable);
        return CompletableFuture.completedFuture(new RemoteChatServiceLink.Socket(cable.clientEnd, "", true));
    }

    public void hangUpOn(Scenario game) {
        var unused = gameCables.get(game).clientEnd.close();
    }

    void work() {
        games.forEach(Scenario::work);
        List.copyOf(cables).forEach(FakeConnection::pump);
        if (acceptor != null) {
            thread.runPendingTasks();
        }
        List.copyOf(cables).forEach(FakeConnection::collect);
        cables.removeIf(cable -> !cable.clientEnd.isOpen() && !cable.serverEnd.isOpen());
    }
}
