package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ChatStatus;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.TypedLine;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;

/** A player who types into the chat, and reads it. */
final class Talker {
    static final String PASSWORD = "correct horse";
    private static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    final TestPlayer player;
    private int read;

    private Talker(TestPlayer player) {
        this.player = player;
        awaitChat(ChatStatus.State.AVAILABLE);
        player.world.runUntil(() -> player.client.view().isPresent());
    }

    static Talker guest(Scenario world, String name) {
        return guest(world, name, Scenario.at(1, 1));
    }

    static Talker guest(Scenario world, String name, Position where) {
        return new Talker(world.beginJoining(Login.guest(name), where, PATIENT));
    }

    /** It has every right, and no password to hash. */
    static Talker owner(Scenario world, String name) {
        return as(world, Login.owner(name, world.services.ownerKey));
    }

    static Talker account(Scenario world, String name) {
        return as(world, Login.accountOrNew(name, PASSWORD));
    }

    static Talker as(Scenario world, Login login) {
        return new Talker(world.beginJoining(login, PATIENT));
    }

    void awaitChat(ChatStatus.State state) {
        player.world.runUntil(() -> player.client.chatStatus().state() == state);
    }

    /** Does not wait. */
    CompletableFuture<String> send(String typed) {
        TypedLine line = TypedLine.parse(typed);
        return player.client.chat(
                line instanceof TypedLine.Say say
                        ? new ChatCommand.Say("world", say.text())
                        : assertInstanceOf(TypedLine.Chat.class, line).command());
    }

    /** Returns what came of it. It must be granted. */
    String type(String typed) {
        return settled(send(typed)).join();
    }

    ClientException refusal(String typed) {
        CompletableFuture<String> result = settled(send(typed));
        return (ClientException)
                assertThrows(CompletionException.class, result::join, typed).getCause();
    }

    void isRefused(String typed, String because) {
        String reason = refusal(typed).getMessage();
        assertTrue(reason.contains(because), reason);
    }

    CompletableFuture<String> settled(CompletableFuture<String> result) {
        player.world.runUntil(result::isDone);
        player.world.runFor(Duration.ofMillis(10));
        return result;
    }

    List<ChatLine> lines() {
        return player.heard(ClientEvent.Chat.class).stream()
                .map(ClientEvent.Chat::line)
                .toList();
    }

    ChatLine lastLine() {
        return lines().get(lines().size() - 1);
    }

    /** What has come since the last call. A line from earlier starts with a tilde, and a notice has no name. */
    List<String> news() {
        List<ChatLine> all = lines();
        List<String> fresh = all.subList(read, all.size()).stream()
                .map(line -> (line.earlier() ? "~" : "") + line.channel() + " "
                        + (line.isNotice() ? "" : line.from() + ": ") + line.text())
                .toList();
        read = all.size();
        return fresh;
    }

    /** The speech among the news. */
    void heard(String... expected) {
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

    List<String> channels() {
        return player.client.chatStatus().channels().stream()
                .map(ChatStatus.Channel::name)
                .toList();
    }

    void logOut() {
        player.client.close();
        player.awaitEnd();
        player.world.runFor(Duration.ofMillis(100));
    }

    void dropLinks() {
        player.offline = true;
        var unused = player.cable.clientEnd.close();
        var unusedToo = player.chatCable.clientEnd.close();
        awaitChat(ChatStatus.State.UNAVAILABLE);
    }

    void comeBack() {
        player.offline = false;
        awaitChat(ChatStatus.State.AVAILABLE);
    }
}
