package dev.ninegrid.launcher.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TinyMap;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A chat service and two game servers, each in a process of its own, killed in turn under real clients. */
@Tag("slow")
class ChatServiceCrashTest {
    private static final String SECRET = "sixteen letters!";

    private final Connector connector = new Connector(1);
    private final Map<String, ServerProcess> running = new HashMap<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        connector.close();
        running.values().forEach(ServerProcess::close);
    }

    @Test
    void chatOutlivesAGameServerAndTheGameOutlivesTheChat() throws Exception {
        startChat();
        startGame("east");
        startGame("west");
        SocketPlayer ada = join("east", "Ada");
        SocketPlayer bo = join("east", "Bo");
        SocketPlayer cy = join("west", "Cy");
        type(ada, "/party invite Bo");
        type(bo, "/party join");

        running.get("east").close();
        ada.next(ClientEvent.Reconnecting.class);
        assertHeard(bo, ada, "/p no game");
        assertHeard(cy, ada, "/world no game here");

        startGame("east");
        ada.next(ClientEvent.Reconnected.class);
        bo.next(ClientEvent.Reconnected.class);
        assertEquals("2 in the party: Ada (leader), Bo.", insist(bo, "/party"));

        running.get("chat").close();
        for (SocketPlayer player : List.of(ada, bo, cy)) {
            awaitChat(player, ChatStatus.State.UNAVAILABLE);
        }
        assertEquals(
                Position.ofTiles(2, 2.5),
                ada.walkTo(Position.ofTiles(2, 2.5)).self().position());

        startChat();
        for (SocketPlayer player : List.of(ada, bo, cy)) {
            awaitChat(player, ChatStatus.State.AVAILABLE);
        }
        assertHeard(bo, ada, "/p all back");
        assertHeard(ada, cy, "/w Ada@east from afar");
        assertEquals(0, running.get("chat").terminate());
        assertFalse(Files.readString(folder.resolve("log")).contains(SECRET));
    }

    private void startChat() throws IOException {
        start("chat", "chat-server", """
{"tls": true, "game_servers": {"east": "%1$s", "west": "%1$s"}}""".formatted(SECRET));
    }

    private void startGame(String name) throws IOException {
        TinyMap.write(folder.resolve(name + ".tmx"));
        start(name, "server", """
{"map": "%1$s.tmx", "chat_name": "%1$s", "chat_server": "%2$s", "chat_secret": "%3$s"}""".formatted(name, running.get("chat").address(), SECRET));
    }

    private void start(String name, String command, String config) throws IOException {
        int port = running.containsKey(name) ? running.get(name).address().port() : 0;
        running.put(
                name,
                new ServerProcess(
                        folder.resolve("log"),
                        command,
                        "--config",
                        Files.writeString(folder.resolve(name + ".json"), config),
                        "--port",
                        port,
                        "--data",
                        folder.resolve(name)));
    }

    private SocketPlayer join(String server, String name) throws InterruptedException {
        var visitor = new SocketPlayer(
                connector,
                running.get(server).address(),
                Login.guest(name),
                ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY));
        awaitChat(visitor, ChatStatus.State.AVAILABLE);
        return visitor;
    }

    private static void awaitChat(SocketPlayer player, ChatStatus.State state) throws InterruptedException {
        while (player.client.chatStatus().state() != state) {
            player.next(ClientEvent.ChatChanged.class);
        }
    }

    private static String type(SocketPlayer player, String typed) {
        return player.client
                .chat(((TypedLine.Chat) TypedLine.parse(typed)).command())
                .join();
    }

    /** A restarted game server hands out new tickets, for which the chat connects once more. */
    private static String insist(SocketPlayer player, String typed) {
        try {
            return type(player, typed);
        } catch (CompletionException failure) {
            assertEquals(Trouble.LINK_LOST, ((ClientException) failure.getCause()).trouble());
            return type(player, typed);
        }
    }

    private static void assertHeard(SocketPlayer listener, SocketPlayer speaker, String typed)
            throws InterruptedException {
        type(speaker, typed);
        ChatLine line;
        do {
            line = listener.next(ClientEvent.Chat.class).line();
        } while (!typed.endsWith(line.text()));
        assertFalse(line.own() || line.earlier());
    }
}
