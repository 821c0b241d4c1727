package dev.ninegrid.server.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;

/** A player who types into the chat, and reads it. */
public final class ChatPlayer {
    public static final String PASSWORD = "correct horse";
    private static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    public final ScenarioPlayer player;
    private int read;

    private ChatPlayer(ScenarioPlayer player) {
        this.player = player;
        awaitChat(ChatStatus.State.AVAILABLE);
        player.world.runUntil(() -> player.client.view().isPresent());
    }

    public static ChatPlayer guest(Scenario world, String name) {
        return guest(world, name, Scenario.at(1, 1));
    }

    public static ChatPlayer guest(Scenario world, String name, Position where) {
        return new ChatPlayer(world.beginJoining(Login.guest(name), where, PATIENT));
    }

    /** It has every right, and no password to hash. */
    public static ChatPlayer owner(Scenario world, String name) {
        return as(world, Login.owner(name, world.components.ownerKey));
    }

    public static ChatPlayer account(Scenario world, String name) {
        return as(world, Login.accountOrNew(name, PASSWORD));
    }

    static ChatPlayer as(Scenario world, Login login) {
        return new ChatPlayer(world.beginJoining(login, PATIENT));
    }

    public void awaitChat(ChatStatus.State state) {
        player.world.runUntil(() -> player.client.chatStatus().state() == state);
    }

    /** Does not wait. */
    public CompletableFuture<String> send(String typed) {
        TypedLine line = TypedLine.parse(typed);
        return player.client.chat(
                line instanceof TypedLine.Say say
                        ? new ChatCommand.Say("world", say.text())
                        : assertInstanceOf(TypedLine.Chat.class, line).command());
    }

    /** Types a line and returns the server's answer. Fails if the line is refused. */
    public String type(String typed) {
        return settled(send(typed)).join();
    }

    public ClientException refusal(String typed) {
        CompletableFuture<String> result = settled(send(typed));
        return (ClientException)
                assertThrows(CompletionException.class, result::join, typed).getCause();
    }

    public void isRefused(String typed, String because) {
        String reason = refusal(typed).getMessage();
        assertTrue(reason.contains(because), reason);
    }

    public CompletableFuture<String> settled(CompletableFuture<String> result) {
        player.world.runUntil(result::isDone);
        player.world.runFor(Duration.ofMillis(10));
        return result;
    }

    public List<ChatLine> lines() {
        return player.heard(ClientEvent.Chat.class).stream()
                .map(ClientEvent.Chat::line)
                .toList();
    }

    public ChatLine lastLine() {
        return lines().get(lines().size() - 1);
    }

    /** The lines since the last call. A line from the history starts with a tilde, and a notice has no name. */
    public List<String> news() {
        List<ChatLine> all = lines();
        List<String> fresh = all.subList(read, all.size()).stream()
                .map(line -> (line.earlier() ? "~" : "") + line.channel() + " "
                        + (line.isNotice() ? "" : line.from() + ": ") + line.text())
                .toList();
        read = all.size();
        return fresh;
    }

    /** Asserts which chat lines, apart from notices, have arrived since the last call. */
    public void heard(String... expected) {
        int before = read;
        List<String> fresh = news();
        List<ChatLine> all = lines();
        assertEquals(
                List.of(expected),
                IntStream.range(0, fresh.size())
                        .filter(index -> !all.get(before + index).isNotice())
                        .mapToObj(fresh::get)
                        .toList());
    }

    public List<String> channels() {
        return player.client.chatStatus().channels().stream()
                .map(ChatStatus.ChannelEntry::name)
                .toList();
    }

    public void logOut() {
        player.client.close();
        player.awaitEnd();
        player.world.runFor(Duration.ofMillis(100));
    }

    public void dropLinks() {
        player.offline = true;
        var unused = player.cable.clientEnd.close();
        var unusedToo = player.chatCable.clientEnd.close();
        awaitChat(ChatStatus.State.UNAVAILABLE);
    }

    public void comeBack() {
        player.offline = false;
        awaitChat(ChatStatus.State.AVAILABLE);
    }
}
