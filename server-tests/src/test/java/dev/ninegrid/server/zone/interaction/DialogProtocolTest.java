package dev.ninegrid.server.zone.interaction;

import static dev.ninegrid.server.testing.ClusterFixture.noticesOf;
import static dev.ninegrid.server.testing.Scenario.at;
import static dev.ninegrid.server.testing.SmithGame.OFFER;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SmithGame;
import dev.ninegrid.server.testing.TestDeployment;
import dev.ninegrid.server.testing.TwoMapGame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Dialogs and items on the wire, with the real client and with one that sends whatever it likes. */
@Tag("slow")
class DialogProtocolTest {
    private static final Duration MOMENT = Duration.ofMillis(400);

    private Scenario world;
    private RawClient raw;
    private int lastRequest;

    @BeforeEach
    void start(@TempDir Path folder) {
        TwoMapGame.write(
                TwoMapGame.writeIn(folder).resolve("game.json"),
                TwoMapGame.DATA.replace("\"items\": {", "\"items\": { \"stick\": { \"use\": \"poke\" },"));
        world = Scenario.playing(
                TwoMapGame.load(folder, null, rules -> {
                    new SmithGame().define(rules);
                    rules.action(
                            "poke",
                            poke -> poke.player()
                                    .tell("poked with " + poke.item().orElse("a finger")));
                    rules.command("close", "The game's own.", (player, text) -> {});
                }),
                Scenario.newDatabase());
    }

    private Player player(String name) {
        return world.zones.zones().stream()
                .flatMap(zone -> zone.api().players().stream())
                .filter(player -> player.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private Player joinRaw() {
        raw = new RawClient(world);
        raw.joinAs("Eve");
        raw.await(Wire.ServerMessage::hasFrame);
        return player("Eve");
    }

    private long serial() {
        world.runFor(MOMENT);
        return raw.received().stream()
                .filter(Wire.ServerMessage::hasInteraction)
                .reduce((older, newer) -> newer)
                .orElseThrow()
                .getInteraction()
                .getSerial();
    }

    private int send(Wire.Act.Builder act) {
        raw.send(Wire.ClientMessage.newBuilder().setAct(act.setRequest(++lastRequest)));
        return lastRequest;
    }

    private int send(long serial, Wire.InteractionRequest.Builder request) {
        return send(Wire.Act.newBuilder().setInteraction(request.setSerial(serial)));
    }

    private int choose(long serial, String option, String text) {
        return send(
                serial,
                Wire.InteractionRequest.newBuilder()
                        .setChoice(Wire.Choice.newBuilder().setOption(option).setText(text)));
    }

    private boolean isGranted(int request) {
        return raw.await(message -> message.hasAnswer() && message.getAnswer().getRequest() == request)
                        .getAnswer()
                        .getCode()
                == Wire.Answer.Code.OK;
    }

    @Test
    void burstOfOneAnswerCountsOnceAndDoesNotFitTheSameDialogAskedAgain() {
        Player eve = joinRaw();
        eve.ask(OFFER);
        long serial = serial();

        List<Integer> burst = IntStream.range(0, 20)
                .mapToObj(copy -> choose(serial, "take", ""))
                .toList();
        assertEquals(1, burst.stream().filter(this::isGranted).count());
        eve.ask(OFFER);

        assertFalse(isGranted(choose(serial, "take", "")));
        assertEquals(1, eve.count("key"));
    }

    @Test
    void forgedAnswersChangeNothingAndLeaveTheRealOnePossible() {
        Player eve = joinRaw();
        assertFalse(isGranted(choose(0, "take", "")));
        world.join("Ada", at(5, 5));
        eve.ask(OFFER);
        player("Ada").ask(OFFER);
        long serial = serial();

        assertFalse(isGranted(choose(serial, "break", "")), "handled, but not offered");
        assertFalse(isGranted(choose(serial, "TAKE", "")));
        assertFalse(isGranted(choose(serial, "", "")));
        assertFalse(isGranted(choose(serial, "take", "there is no field")));
        assertFalse(isGranted(choose(serial + 1, "take", "")), "Ada's");
        assertFalse(isGranted(send(serial, Wire.InteractionRequest.newBuilder())));
        assertFalse(isGranted(send(Wire.Act.newBuilder().setName("smith"))));
        assertEquals(0, eve.count("key") + player("Ada").count("key"));

        assertTrue(isGranted(choose(serial, "take", "")));
    }

    @Test
    void requestsThatCrossAReplacementLeaveTheNewDialogAlone() {
        Player eve = joinRaw();
        eve.ask(OFFER);
        long old = serial();

        eve.ask(OFFER);
        int answer = choose(old, "take", "");
        send(old, Wire.InteractionRequest.newBuilder().setClose(true));

        assertFalse(isGranted(answer));
        assertTrue(isGranted(choose(serial(), "take", "")));
        assertEquals(1, eve.count("key"));
    }

    @Test
    void answerSentWhileLeavingOrFromAnotherMapIsRefused() {
        Player eve = joinRaw();
        SmithGame.meet(eve);
        long nearSmith = serial();
        eve.teleport(new Point(5, 30));
        world.runFor(MOMENT);
        eve.teleport(new Point(5, 5));
        world.runFor(MOMENT);
        assertFalse(isGranted(choose(nearSmith, "take", "")));

        eve.ask(OFFER);
        long inEast = serial();
        eve.moveTo("west");
        assertFalse(isGranted(choose(inEast, "take", "")));
        world.runFor(MOMENT);
        player("Eve").ask(OFFER);

        assertFalse(isGranted(choose(inEast, "take", "")));
        assertEquals(0, player("Eve").count("key"));
    }

    @Test
    void actionLearnsOnlyOfAnItemThatThePlayerHasAndThatIsForIt() {
        Player eve = joinRaw();
        eve.give("key", 1);
        for (String forged : List.of("stick", "key", "wand")) {
            assertFalse(isGranted(send(Wire.Act.newBuilder().setName("poke").setItem(forged))), forged);
        }

        ScenarioPlayer ada = world.join("Ada", at(5, 5));
        player("Ada").give("stick", 1);
        await(((TypedLine.Use) TypedLine.parse("/use stick")).sendBy(ada.client));
        await(ada.client.act("poke"));

        assertEquals(List.of("poked with stick", "poked with a finger"), noticesOf(ada));
    }

    @ParameterizedTest
    @EnumSource(SyncMode.class)
    void dialogComesBackAfterAReconnectAndTheNextIsThereWhenTheAnswerCompletes(SyncMode sync) {
        ScenarioPlayer ada = world.join("Ada", at(5, 5), TestDeployment.PATIENT.withSync(sync));
        SmithGame.meet(player("Ada"));
        DialogPrompt before = awaitDialog(ada);

        ada.client.cut();
        world.runUntil(() -> !ada.heard(ClientEvent.Reconnected.class).isEmpty());
        assertEquals(before, awaitDialog(ada));

        DialogPrompt next = await(ada.client.choose(before, "more").thenApply(done -> ada.client.dialog()))
                .orElseThrow();
        assertTrue(next.serial() != before.serial());
        assertEquals(Optional.empty(), await(ada.client.dismiss(next).thenApply(done -> ada.client.dialog())));
    }

    @Test
    void chooseTakesAnIdBeforeANumberAndPassesOnTheRest() {
        ScenarioPlayer ada = world.join("Ada", at(5, 5));
        for (String line : List.of("/choose 1 x", "/choose 5 two  words", "/choose Bo Li hello")) {
            player("Ada")
                    .ask(OFFER.option("1", "One")
                            .option("Bo", "Bo")
                            .option("Bo Li", "Bo Li")
                            .textField("", 20));
            awaitDialog(ada);
            await(((TypedLine.Choose) TypedLine.parse(line)).sendBy(ada.client));
        }

        assertEquals(List.of("1:x", "Bo:two  words", "Bo Li:hello"), noticesOf(ada));
    }

    @Test
    void gamesCommandWinsOverANewBuiltInOneWhichKeepsItsLongName() {
        ScenarioPlayer ada = world.join("Ada", at(5, 5));

        assertEquals(new TypedLine.GameCommand("close", "door"), TypedLine.parse("/Close door", ada.client.game()));
        assertEquals(new TypedLine.Close(), TypedLine.parse("/Ninegrid:close", ada.client.game()));
    }

    private DialogPrompt awaitDialog(ScenarioPlayer player) {
        world.runUntil(() -> player.client.dialog().isPresent());
        return player.client.dialog().orElseThrow();
    }

    private <T> T await(CompletableFuture<T> request) {
        world.runUntil(request::isDone);
        return request.join();
    }
}
