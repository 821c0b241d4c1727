package dev.ninegrid.server;

import static dev.ninegrid.server.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class ChatTest {
    private final Scenario world = Scenario.openField();
    private final TestPlayer ada = world.join("Ada", at(-90, -90));
    private final TestPlayer bo = world.join("Bo", at(90, 90));

    @Test
    void worldChatReachesEveryoneOnce() {
        say(ada, "你好 <b>all</b> 🙂").join();

        var line = List.of(new ClientEvent.Chat("world", ada.id(), "Ada", "你好 <b>all</b> 🙂"));
        assertEquals(line, bo.heard(ClientEvent.Chat.class));
        assertEquals(line, ada.heard(ClientEvent.Chat.class));
    }

    @Test
    void fortyThousandLettersGiveOnlyTheSenderAnError() {
        ClientException refusal = refusal(say(ada, "x".repeat(40_000)));

        assertTrue(refusal.getMessage().contains("500"), refusal.getMessage());
        assertEquals(List.of(), bo.heard(ClientEvent.Chat.class));
        assertTrue(ada.isConnected() && bo.isConnected());
    }

    @Test
    void chattingTooFastIsRefusedUntilTheTimeGiven() {
        for (int line = 0; line < 20; line++) {
            say(ada, "line " + line).join();
        }

        world.runFor(refusal(say(ada, "too soon")).retryAfter().orElseThrow());
        say(ada, "in time").join();

        assertEquals(21, bo.heard(ClientEvent.Chat.class).size());
    }

    @Test
    void lineSaidBeforeTheFirstFrameIsNotLost() {
        var cy = world.beginJoining("Cy", at(0, 0));

        say(cy, "early").join();

        assertEquals(cy.id(), bo.heard(ClientEvent.Chat.class).get(0).unitId());
    }

    @Test
    void lineSaidAfterTheEndFailsWithTheReason() {
        ada.client.close();
        world.runUntil(() -> !ada.isConnected());

        CompletableFuture<Void> sent = ada.client.say("anyone?");
        ada.thread.runPendingTasks();

        assertEquals("You logged out.", refusal(sent).getMessage());
    }

    private CompletableFuture<Void> say(TestPlayer speaker, String text) {
        CompletableFuture<Void> sent = speaker.client.say(text);
        world.runUntil(sent::isDone);
        world.runFor(Duration.ofMillis(4));
        return sent;
    }

    private static ClientException refusal(CompletableFuture<Void> sent) {
        return (ClientException)
                assertThrows(CompletionException.class, () -> sent.getNow(null)).getCause();
    }
}
