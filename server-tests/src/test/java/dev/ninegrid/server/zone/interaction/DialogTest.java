package dev.ninegrid.server.zone.interaction;

import static dev.ninegrid.server.testing.SmithGame.OFFER;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.SmithGame;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Dialogs as a game's rules and its tests see them. */
class DialogTest {
    private static final Dialog LOOK =
            Dialog.of("smith", "Who are you?", "").option("elf", "An elf").required();

    @TempDir
    Path folder;

    private TestWorld world;
    private TestPlayer ada;

    @BeforeEach
    void start() {
        world = TestWorld.start(TwoMapGame.writeIn(folder), new SmithGame());
        ada = world.join("Ada", "east", new Point(5, 20));
    }

    private Optional<String> title() {
        return ada.dialog().map(Dialog::title);
    }

    @Test
    void answerTakesEffectOnceAndClosesTheDialog() {
        SmithGame.meet(ada.player());

        ada.choose("take");

        assertEquals(Optional.empty(), ada.dialog());
        assertThrows(Refusal.class, () -> ada.choose("take"));
        assertEquals(1, ada.player().count("key"));
    }

    @Test
    void orderWhileADialogIsOpenIsRefusedAsMeantForAnotherWindow() {
        SmithGame.meet(ada.player());

        assertEquals(
                "That cannot be done in the window that is open.",
                assertThrows(Refusal.class, () -> ada.buy("key", 1)).getMessage());
    }

    @Test
    void handlerThatRefusesOrFailsChangesNothingAndLeavesTheDialogOpen() {
        ada.player().ask(OFFER.option("break", "Break"));

        assertEquals(
                "Not on your life.",
                assertThrows(Refusal.class, () -> ada.choose("haggle")).getMessage());
        assertThrows(AssertionError.class, () -> ada.choose("break"));

        assertEquals(0, ada.player().count("key"));
        assertEquals("smith", ada.dialog().orElseThrow().handler());
    }

    @Test
    void typedTextArrivesAsOnePrintableLineWithinItsLimit() {
        ada.player().ask(OFFER.option("name", "Done").textField("Name", 5));

        assertThrows(Refusal.class, () -> ada.choose("name", "123456"));
        ada.choose("name", " 剑\n\uD83D\uDE00\u001B\u202Eab ");

        assertEquals(List.of("name:剑 \uD83D\uDE00ab"), ada.messages());
    }

    @Test
    void walkingAwayClosesOnlyADialogThatIsAboutAUnit() {
        SmithGame.meet(ada.player());
        ada.walkTo(new Point(5, 18));
        assertTrue(ada.dialog().isPresent());

        ada.walkTo(new Point(5, 15));
        assertEquals(Optional.empty(), ada.dialog());

        ada.player().ask(OFFER);
        ada.walkTo(new Point(5, 30));
        assertTrue(ada.dialog().isPresent());
    }

    @Test
    void conversationCannotBeDraggedAwayStepByStep() {
        SmithGame.meet(ada.player());
        ada.walkTo(new Point(5, 17.5));
        ada.choose("more");

        ada.walkTo(new Point(5, 16.5));

        assertEquals(Optional.empty(), ada.dialog());
    }

    @Test
    void dialogClosesWithItsUnitAndWhenThePlayerChangesMap() {
        SmithGame.meet(ada.player()).remove();
        assertThrows(Refusal.class, () -> ada.choose("take"));

        ada.player().ask(LOOK);
        ada.player().moveTo("west");
        world.advance(Duration.ofSeconds(1));

        assertEquals(Optional.empty(), ada.dialog());
        assertEquals(0, ada.player().count("key"));
    }

    @Test
    void requiredDialogCannotBeClosedAndComesBackAfterAnother() {
        ada.player().ask(LOOK);
        assertThrows(Refusal.class, ada::dismiss);

        SmithGame.meet(ada.player());
        ada.choose("more");
        assertEquals(Optional.of("Marta"), title());
        ada.choose("take");
        assertEquals(Optional.of("Who are you?"), title());

        ada.choose("elf");
        assertEquals(Optional.empty(), title());
    }

    @Test
    void rulesCanWithdrawARequiredDialogThatWaitsBehindAnother() {
        ada.player().ask(LOOK);
        ada.player().ask(OFFER);

        ada.player().closeDialog();

        assertEquals(Optional.empty(), title());
    }

    @Test
    void reloadedRulesGetTheAnswerAndADialogWhoseHandlerIsGoneCloses() {
        ada.player().ask(OFFER);
        world.reload(rules -> rules.onChoice("smith", choice -> choice.player().give("key", 7)));
        ada.choose("take");
        assertEquals(7, ada.player().count("key"));

        ada.player().ask(LOOK);
        world.reload(rules -> {});
        world.advance(Duration.ofMillis(40));
        assertEquals(Optional.empty(), title());
    }

    @Test
    void dialogAskedOnJoiningIsOpenAtOnce() {
        world.reload(
                new SmithGame(),
                rules -> rules.on(
                        Event.PlayerJoined.class, joined -> joined.player().ask(LOOK)));

        TestPlayer bo = world.join("Bo");
        bo.choose("elf");

        assertEquals(List.of("elf:"), bo.messages());
    }

    @Test
    void mistakesFailInTheGamesOwnCall() {
        Unit elsewhere = world.zone("west").spawn("rat", new Point(5, 20));
        Dialog plain = Dialog.of("smyth", "Marta", "");

        assertMistake("there are smith", () -> ada.player().ask(plain.option("a", "A")));
        assertMistake("needs an option", () -> ada.player().ask(plain.required()));
        assertMistake("needs an option", () -> ada.player().ask(plain.textField("Name", 9)));
        assertMistake("\"sprites\"", () -> ada.player().ask(OFFER.option("a", "A", "elf")));
        assertMistake("one printable line", () -> ada.player().ask(OFFER.option("a\nb", "A")));
        assertMistake("another zone", () -> ada.player().ask(OFFER.about(elsewhere)));
        assertMistake("its own id", () -> OFFER.option("take", "Again"));
        assertMistake("4000 characters", () -> Dialog.of("smith", "Marta", "x".repeat(4_001)));
        assertMistake("1 to 500", () -> OFFER.textField("Name", 501));
        assertMistake("50 options", () -> {
            Dialog dialog = plain;
            for (int count = 1; count <= 51; count++) {
                dialog = dialog.option("o" + count, "Option");
            }
        });
    }

    private static void assertMistake(String part, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(part), message);
    }
}
