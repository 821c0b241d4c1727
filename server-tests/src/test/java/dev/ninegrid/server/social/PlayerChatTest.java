package dev.ninegrid.server.social;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.world.LinkableItem;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who hears a line, and what a line may hold. */
@Tag("slow")
class PlayerChatTest {
    private static final List<LinkableItem> LANTERN = List.of(new LinkableItem("Lantern", "It glows."));

    private final Database database = Scenario.newDatabase();
    private CompletableFuture<List<LinkableItem>> inventory = CompletableFuture.completedFuture(LANTERN);
    private final ServerSetup setup = new ServerSetup()
            .belongings(player -> player.equals("Ada") ? inventory : CompletableFuture.completedFuture(List.of()));
    private final Scenario world = Scenario.with(setup, database);
    private final ChatPlayer ada = ChatPlayer.guest(world, "Ada", at(-90, -90));
    private final ChatPlayer bo = ChatPlayer.guest(world, "Bo", at(90, 90));

    @AfterEach
    void closeDatabase() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"你好 <b>all</b> 🙂", "שלום עולם! مرحبا", "👩\u200D👩\u200D👧 🇯🇵 ❤\uFE0F", "می\u200Cخواهم"})
    void worldChatReachesEveryoneOnceAndIntact(String text) {
        ada.type(text);

        ada.heard("world Ada: " + text);
        bo.heard("world Ada: " + text);
        assertTrue(ada.lastLine().own());
        assertFalse(bo.lastLine().own());
    }

    @Test
    void nearbyIsHeardByExactlyThoseWhoSeeTheSpeaker() {
        var random = new SplittableRandom(7);
        List<ChatPlayer> crowd = IntStream.range(0, 12)
                .mapToObj(index ->
                        ChatPlayer.guest(world, "P" + index, at(random.nextInt(-70, 70), random.nextInt(-70, 70))))
                .toList();
        var outcomes = new HashSet<Boolean>();
        for (ChatPlayer speaker : crowd.subList(0, 6)) {
            world.walk(speaker.player, at(random.nextInt(-70, 70), random.nextInt(-70, 70)));
            speaker.type("/s hello");
            for (ChatPlayer listener : crowd) {
                boolean sees = listener.player.sees(speaker.player);
                assertEquals(sees ? 1 : 0, listener.news().size());
                outcomes.add(sees);
            }
        }
        assertEquals(Set.of(true, false), outcomes);
    }

    @Test
    void newcomerGetsRecentHistoryInOrderButNothingPrivateOrNearby() {
        ada.type("one");
        bo.type("/m two");
        bo.type("/s nearby");
        bo.type("/w Ada private");
        ada.type("/party create");
        ada.type("/p secret");
        ada.type("three");

        ChatPlayer.guest(world, "Cy", at(90, 90)).heard("~world Ada: one", "~map Bo: two", "~world Ada: three");
    }

    @Test
    void historyIsTheLastFiftyLines() {
        for (int line = 1; line <= 60; line++) {
            ada.type("line " + line);
            world.runFor(Duration.ofMillis(250));
        }

        assertEquals(
                IntStream.rangeClosed(11, 60)
                        .mapToObj(line -> "~world Ada: line " + line)
                        .toList(),
                ChatPlayer.guest(world, "Cy").news());
    }

    @Test
    void gapAfterAReconnectIsFilledInOrderWithoutRepeats() {
        ada.type("before");
        bo.heard("world Ada: before");
        bo.player.chatCable.severed = true;
        ada.type("into the void");
        ada.type("/w Bo psst");
        bo.dropLinks();
        ada.type("/m while away");
        ada.type("/s out of sight");

        bo.comeBack();
        ada.type("after");

        bo.heard("~world Ada: into the void", "~whisper Ada: psst", "~map Ada: while away", "world Ada: after");
    }

    @Test
    void readerWhoStallsHoldsUpNobodyAndIsToldWhatWasDropped() {
        List<ChatPlayer> crowd = IntStream.range(0, 30)
                .mapToObj(index -> ChatPlayer.guest(world, "P" + index))
                .toList();
        bo.dropLinks();
        for (int round = 0; round < 70; round++) {
            for (ChatPlayer speaker : crowd) {
                var unused = speaker.send("line " + round);
            }
            world.runFor(Duration.ofMillis(250));
        }
        bo.comeBack();

        assertEquals(2_100, ada.lines().size());
        assertEquals(
                ada.lines().stream()
                        .skip(100)
                        .map(line -> line.from() + line.text())
                        .toList(),
                bo.lines().stream().map(line -> line.from() + line.text()).toList());
        assertTrue(
                bo.player.heard(ClientEvent.Notice.class).get(0).text().startsWith("100 lines of chat were dropped"));
    }

    @Test
    void whisperReachesTwoAndCanBeAnswered() {
        ChatPlayer cy = ChatPlayer.guest(world, "Cy");
        bo.isRefused("/r what?", "Nobody has whispered");
        ada.isRefused("/w Nobody hello", "Nobody called 'Nobody'");
        ada.isRefused("/w ada hello", "your own name");

        ada.type("/w BO psst");
        bo.type("/r yes?");

        ada.heard("whisper Ada: psst", "whisper Bo: yes?");
        bo.heard("whisper Ada: psst", "whisper Bo: yes?");
        assertEquals("Bo", ada.lines().get(0).to());
        cy.heard();
    }

    @Test
    void whisperThatFitsTwoNamesGoesToNeither() {
        ChatPlayer boLee = ChatPlayer.guest(world, "Bo Lee");

        ada.isRefused("/w Bo Lee psst", "in quotes");
        ada.type("/w \"Bo Lee\" psst");

        bo.heard();
        boLee.heard("whisper Ada: psst");
    }

    @Test
    void whisperWaitsForAnAccountThroughARestartAndComesOnce() {
        ChatPlayer.owner(world, "Cy").logOut();
        assertTrue(ada.type("/w cy first [item:lantern]").startsWith("Cy is away"));
        bo.type("/w Cy second");
        Scenario next = world.crashAndRestart(setup, database);

        ChatPlayer cy = ChatPlayer.owner(next, "Cy");
        cy.heard("~whisper Ada: first [Lantern]", "~whisper Bo: second");
        cy.logOut();
        ChatPlayer.owner(next, "Cy").heard();
    }

    @Test
    void whisperIntoADeadLinkIsKept() {
        ChatPlayer cy = ChatPlayer.owner(world, "Cy");
        cy.player.offline = true;
        cy.player.cable.severed = true;
        cy.player.chatCable.severed = true;
        ada.type("/w Cy are you there?");
        world.runUntil(() -> world.units().size() == 2);
        world.runFor(Duration.ofSeconds(1));

        ChatPlayer.owner(world, "Cy").heard("~whisper Ada: are you there?");
    }

    @Test
    void whisperIntoADeadLinkOutlastsTheServer() {
        ChatPlayer cy = ChatPlayer.owner(world, "Cy");
        cy.player.offline = true;
        cy.player.chatCable.severed = true;
        ada.type("/w Cy are you there?");
        world.runFor(Duration.ofSeconds(2));

        ChatPlayer.owner(world.crashAndRestart(setup, database), "Cy").heard("~whisper Ada: are you there?");
    }

    @Test
    void whisperThatIsConfirmedLateComesOnce() {
        ChatPlayer cy = ChatPlayer.owner(world, "Cy");
        cy.player.chatCable.delayNanos = () -> Duration.ofSeconds(1).toNanos();
        ada.type("/w Cy slowly");
        world.runFor(Duration.ofSeconds(4));
        cy.heard("whisper Ada: slowly");
        cy.logOut();

        ChatPlayer.owner(world, "Cy").heard();
    }

    @Test
    void comingAndGoingInARoomMakesNoNoise() {
        ada.type("/room create den");
        bo.type("/room join den");
        bo.type("/room leave den");

        assertEquals(List.of(), ada.news());
    }

    @Test
    void onePlayerCannotFillAnothersLetterBox() {
        ChatPlayer.owner(world, "Cy").logOut();
        for (int letter = 0; letter < 20; letter++) {
            ada.type("/w Cy spam");
        }
        world.runFor(Duration.ofSeconds(1));

        ada.isRefused("/w Cy spam", "Too many whispers wait");
        bo.type("/w Cy hello");
    }

    @Test
    void slowItemCheckHoldsUpOnlyItsSendersLaterLines() {
        inventory = new CompletableFuture<>();
        var unused = ada.send("look: [ITEM: lantern ]!");
        CompletableFuture<String> second = ada.send("nice, no?");
        bo.type("meanwhile");
        world.runFor(Duration.ofSeconds(1));
        inventory.complete(LANTERN);
        ada.settled(second).join();

        bo.heard("world Bo: meanwhile", "world Ada: look: [Lantern]!", "world Ada: nice, no?");
        assertEquals(
                new ChatLine.ItemLink("[Lantern]", "It glows."),
                bo.lines().get(1).parts().get(1));
    }

    @Test
    void itemCheckThatNeverEndsRefusesItsLineAndLetsTheNextGo() {
        inventory = new CompletableFuture<>();
        ada.isRefused("[item:Lantern]", "did not answer in time");
        inventory.complete(LANTERN);
        ada.type("never mind");

        bo.heard("world Ada: never mind");
    }

    @Test
    void nobodyCanShowWhatTheyDoNotOwn() {
        bo.isRefused("[item:Lantern]", "You own no 'Lantern'");
        bo.type("[Lantern]");

        ada.heard("world Bo: [Lantern]");
        assertEquals(
                List.of(new ChatLine.PlainText("[Lantern]")), ada.lastLine().parts());
    }

    @Test
    void placesCarryTheirMapAndPosition() {
        bo.type("[here] or [place:-3.5, 4]");

        assertEquals(
                List.of(
                        new ChatLine.PlaceLink("[90.0, 90.0]", "field", "field", at(90, 90)),
                        new ChatLine.PlainText(" or "),
                        new ChatLine.PlaceLink("[-3.5, 4]", "field", "field", at(-3.5, 4))),
                ada.lastLine().parts());
        bo.isRefused("[here]".repeat(6), "6 links");
    }

    @ParameterizedTest
    @CsvSource({"hello bo!, true", "@Bo, true", "你好Bo你好, true", "a bolt, false", "Bo_2, false"})
    void mentionIsAWholeName(String text, boolean mentions) {
        ada.type(text);

        assertEquals(mentions, bo.lastLine().mentionsMe());
    }

    @Test
    void limitCountsCharactersAsTheClientDoes() {
        ada.type("🙂".repeat(500));
        ada.isRefused("🙂".repeat(501), "501 characters");

        bo.heard("world Ada: " + "🙂".repeat(500));
    }

    @Test
    void fortyThousandLettersGiveOnlyTheSenderAnError() {
        ada.isRefused("x".repeat(40_000), "Shorten it to 500");
        ada.isRefused("/w " + "x".repeat(40_000) + " hello", "Shorten it");
        ada.type("still here");

        bo.heard("world Ada: still here");
        assertTrue(ada.player.isConnected() && bo.player.isConnected());
    }

    @Test
    void chattingTooFastIsRefusedUntilTheTimeGiven() {
        for (int line = 0; line < 20; line++) {
            var unused = ada.send("line " + line);
        }

        world.runFor(ada.refusal("too soon").retryAfter().orElseThrow());
        ada.type("in time");
        assertEquals(21, bo.lines().size());
    }

    @Test
    void ignoredPlayerIsNotHeardAnywhereAndIsNotTold() {
        ChatPlayer cy = ChatPlayer.owner(world, "Cy");
        cy.type("/ignore ADA");
        ada.type("hello");
        ada.type("/w Cy psst");
        ada.type("/party invite Cy");
        bo.type("hi");
        assertEquals(List.of("world Bo: hi"), cy.news());

        cy.logOut();
        ada.type("/w Cy a letter");
        cy = ChatPlayer.owner(world, "Cy");
        assertEquals("You ignore ADA.", cy.type("/ignore"));
        cy.type("/unignore ada");
        ada.type("again");
        cy.heard("~world Bo: hi", "world Ada: again");
    }

    @Test
    void muteIsForModeratorsOutlastsALoginAndEnds() {
        ChatPlayer moderator = ChatPlayer.owner(world, "Mo");
        ada.isRefused("/mute Bo", "Only moderators");
        moderator.type("/mute bo 1");
        bo.logOut();
        ChatPlayer again = ChatPlayer.guest(world, "Bo");

        for (String line : List.of("hello", "/s hello", "/w Ada hello", "/party invite Ada")) {
            again.isRefused(line, "muted you");
        }
        world.runFor(Duration.ofMinutes(1));
        again.type("free");
        moderator.type("/mute Bo");
        again.isRefused("hello", "60 minutes");
        moderator.type("/unmute Bo");
        again.type("free again");

        ada.heard("world Bo: free", "world Bo: free again");
    }

    @Test
    void lineSaidBeforeTheFirstFrameIsNotLost() {
        CompletableFuture<Void> sent = world.beginJoining(Login.guest("Cy"), ClientOptions.PLAIN)
                .client
                .say("early");
        world.runUntil(sent::isDone);
        world.runFor(Duration.ofMillis(10));

        bo.heard("world Cy: early");
    }

    @Test
    void lineSaidAfterTheEndFailsWithTheReason() {
        ada.logOut();

        ada.isRefused("anyone?", "You logged out.");
    }
}
