package dev.ninegrid.server;

import dev.ninegrid.server.net.Front;
import dev.ninegrid.server.social.RemoteLink;
import dev.ninegrid.server.social.SharedChat;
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
final class ChatStation {
    static final Duration KEEP = Duration.ofSeconds(40);

    final MockTicker clock = Ticker.newMockTicker();
    final List<Scenario> games = new ArrayList<>();

    /** Game servers cannot reach it, though players can. */
    boolean gamesAreCutOff;

    private final List<Cable> cables = new ArrayList<>();
    private final Map<Scenario, Cable> gameCables = new HashMap<>();
    private EmbeddedChannel thread;
    private Front front;

    ChatStation() {
        start();
    }

    static String secretOf(String server) {
        return "the secret of " + server;
    }

    static ServerSetup setupOf(String server) {
        return new ServerSetup().sharedChat(new SharedChat("chat", 1, server, secretOf(server), ""));
    }

    void start() {
        thread = EmbeddedChannel.builder().ticker(clock).build();
        front = ChatServer.frontOf(
                thread.eventLoop(),
                Scenario.calendarOf(clock),
                new ServerSetup(),
                new ChatServer.Terms(Map.of("east", secretOf("east"), "west", secretOf("west")), KEEP, null),
                null);
    }

    /** As kill -9 would. */
    void crash() {
        front = null;
        for (Cable cable : cables) {
            var unused = cable.clientEnd.close();
        }
        cables.clear();
    }

    /** Null while it is down. */
    Cable plugIn() {
        if (front == null) {
            return null;
        }
        var cable = new Cable(clock, null);
        front.serve(cable.serverEnd, new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
        cables.add(cable);
        return cable;
    }

    CompletableFuture<RemoteLink.Socket> dialFor(Scenario game) {
        Cable cable = gamesAreCutOff || game.crashed ? null : plugIn();
        if (cable == null) {
            return CompletableFuture.failedFuture(new IOException("Nothing answers there."));
        }
        gameCables.put(game, cable);
        return CompletableFuture.completedFuture(new RemoteLink.Socket(cable.clientEnd, "", true));
    }

    void hangUpOn(Scenario game) {
        var unused = gameCables.get(game).clientEnd.close();
    }

    void work() {
        games.forEach(Scenario::work);
        List.copyOf(cables).forEach(Cable::pump);
        if (front != null) {
            thread.runPendingTasks();
        }
        List.copyOf(cables).forEach(Cable::collect);
        cables.removeIf(cable -> !cable.clientEnd.isOpen() && !cable.serverEnd.isOpen());
    }
}
