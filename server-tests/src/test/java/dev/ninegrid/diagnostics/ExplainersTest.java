package dev.ninegrid.diagnostics;

import static dev.ninegrid.server.testing.DebuggingPlayer.assertSays;
import static dev.ninegrid.server.testing.DebuggingPlayer.order;
import static dev.ninegrid.server.testing.Scenario.at;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Correction;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test sets up a cause, and checks that the explainer names it. */
class ExplainersTest {
    private static final ClientOptions PREDICTING = ObstacleMap.FAR_AWAY.withPredicting(true);

    private final Scenario world = DebuggingPlayer.yard();

    private long firstFrameWith(Predicate<Unit> wanted) {
        return LongStream.rangeClosed(1, world.zone.frame())
                .filter(number -> world.unitsAt(number).stream().anyMatch(wanted))
                .findFirst()
                .orElseThrow();
    }

    @Nested
    class WhereDidMyClickGo {
        private final DebuggingPlayer ada = DebuggingPlayer.owning(world, at(5, 44));

        /** The stages must add up to the time that the test itself has measured. */
        private ClickLatency click(Position goal, Runnable meanwhile) {
            ada.debugger.traceClicks(true);
            world.runFor(ofSeconds(2));
            long start = world.clock.nanoTime();
            int input = ada.player.client.walkTo(goal);
            ada.player.thread.runPendingTasks();
            meanwhile.run();
            world.runUntil(() -> ada.player.view().lastInput() == input);
            world.runFor(ofMillis(12));
            ada.debugger.drawn(ada.player.view().lastInput());
            long measured = Journal.micros(world.clock.nanoTime() - start);
            world.runFor(ofSeconds(1));

            ClickLatency click = ClickLatency.ofLast(ada.journal());
            assertEquals(measured, click.total(), click.toString());
            assertTrue(click.stages().stream().allMatch(stage -> stage.micros() >= 0), click.toString());
            assertSays(click.sentence().english(), "drawn " + DebugText.millis(measured) + " after");
            return click;
        }

        private double millis(ClickLatency click, String stage) {
            return click.stages().stream()
                            .filter(one -> one.name().english().equals(stage))
                            .findAny()
                            .orElseThrow()
                            .micros()
                    / 1e3;
        }

        @Test
        void intoASlowSearch() {
            world.searchTime = ofMillis(300);

            ClickLatency click = click(at(15, 44), () -> {});

            long frame = firstFrameWith(Unit::isMoving);
            assertSays(
                    click.sentence().english(),
                    "(15.00, 44.00) was carried out in frame " + frame + ",",
                    "was \"Path search\"");
            assertEquals(
                    List.of(
                            "Client",
                            "To the gate",
                            "Zone inbox",
                            "Path search",
                            "Wait for its frame",
                            "Frame " + frame,
                            "Gate",
                            "To the client",
                            "Frame queue",
                            "Drawing"),
                    click.stages().stream().map(stage -> stage.name().english()).toList());
            assertEquals(300, millis(click, "Path search"), 4.0);
            assertEquals(12, millis(click, "Drawing"));
        }

        @Test
        void overASlowLink() {
            ada.player.configure(options -> options.withNetwork(NetworkConditions.PERFECT.withLatency(300)));
            world.runFor(ofSeconds(20));

            ClickLatency click = click(at(15, 44), () -> {});

            assertEquals(150, millis(click, "To the gate"), 6.0);
            assertEquals(150, millis(click, "To the client"), 6.0);
            assertSays(click.sentence().english(), "was \"To the ");
        }

        @Test
        void intoAHitchOnTheWayBack() {
            ClickLatency click = click(at(15, 44), () -> {
                world.runFor(ofMillis(4));
                ada.player.client.stall(ofMillis(500));
            });

            assertEquals(500, millis(click, "To the client"), 45.0);
            assertEquals(0, millis(click, "To the gate"), 10.0);
        }

        @Test
        void intoABusyGate() {
            ClickLatency click = click(at(15, 44), () -> {
                world.runFor(ofMillis(4));
                world.gateIsBusy = true;
                world.runFor(ofMillis(500));
                world.gateIsBusy = false;
            });

            assertSays(click.sentence().english(), "was \"Gate\"");
            assertEquals(480, millis(click, "Gate"), 30.0);
        }

        @Test
        void intoAWall() {
            assertSays(click(at(24, 7), () -> {}).sentence().english(), "out of reach");
        }

        @Test
        void nowhereYetThenUnderALaterInput() {
            assertSays(ClickLatency.ofLast(ada.journal()).sentence().english(), "no click");
            world.searchTime = ofSeconds(5);
            ada.player.client.walkTo(at(15, 44));
            world.runFor(ofSeconds(1));
            assertSays(ClickLatency.ofLast(ada.journal()).sentence().english(), "no frame has carried it out yet");

            ada.player.client.steer(90);
            world.runFor(ofSeconds(6));
            assertSays(ClickLatency.ofLast(ada.journal()).sentence().english(), "overtaken by a later input");
        }
    }

    @Nested
    class WhyDidThisUnitJump {
        private final DebuggingPlayer ada = DebuggingPlayer.owning(world, at(5, 44), PREDICTING);

        private String answer(ScenarioPlayer about) {
            world.runFor(ofSeconds(3));
            return JumpExplainer.explain(ada.journal(), about.id()).english();
        }

        @Test
        void itOnlyWalked() {
            world.walk(ada.player, at(15, 44));

            assertSays(answer(ada.player), "Ada has not jumped");
        }

        @Test
        void anInputCameLate() {
            ada.player.client.steer(0);
            world.runFor(ofSeconds(1));
            ada.player.configure(
                    options -> options.withNetwork(options.network().withLatency(500)));
            ada.player.client.stop();

            String answer = answer(ada.player);

            Correction last =
                    ada.player.corrections().get(ada.player.corrections().size() - 1);
            assertSays(
                    answer,
                    "Ada was corrected by " + DebugText.tiles(last.size()) + " in frame " + last.frame(),
                    "after the frame that it was meant for");
        }

        @Test
        void itWasKnockedBack() {
            ada.await(ada.player.client.knockBack(0, 3_000));

            assertSays(answer(ada.player), "Ada was knocked back 3.00 tiles in frame", "corrected by");
        }

        @Test
        void itWasTeleported() {
            ScenarioPlayer bob = world.join("Bob", at(6, 45));

            ada.teleport(bob, at(14, 45));

            long frame = firstFrameWith(unit -> unit.position().equals(at(14, 45)));

            assertSays(
                    answer(bob),
                    "Bob jumped 8.00 tiles in frame " + frame,
                    ": a debugger teleported it to (14.00, 45.00)");
        }

        @Test
        void predictionWalkedOnThroughAStall() {
            ada.player.client.walkTo(at(30, 44));
            world.runFor(ofSeconds(1));

            ada.player.client.stall(ofMillis(600));

            assertSays(answer(ada.player), "Ada has not jumped");
        }

        @ParameterizedTest
        @CsvSource({"600, Bob stood still for, played faster", "3000, Bob jumped, no frame had come for"})
        void framesCameLate(int millis, String what, String why) {
            ScenarioPlayer bob = world.join("Bob", at(2, 45));
            bob.client.walkTo(at(30, 45));
            world.runFor(ofSeconds(1));

            ada.player.client.stall(ofMillis(millis));
            world.runFor(ofMillis(millis));

            assertSays(answer(bob), what, why);
        }
    }

    @Nested
    class WhyCannotASeeB {
        private final DebuggingPlayer ada = DebuggingPlayer.owning(world, at(5, 44));
        private final ScenarioPlayer bob = world.join("Bob", at(28, 44));

        private String fromServer(String viewer, String seen) {
            return ada.give(order().setSight(
                            Wire.DebugOrder.Sight.newBuilder().setViewer(viewer).setSeen(seen)));
        }

        private String fromJournal(String seen) {
            return VisibilityExplainer.explain(ada.journal(), "Ada", seen, UserMessage.plain("Look again."))
                    .english();
        }

        private long walkOutOfView() {
            world.runUntil(() -> ada.player.sees(bob));
            bob.client.walkTo(at(40, 44));
            world.runUntil(() -> !ada.player.sees(bob));
            long frame = ada.player.view().frame();
            world.runFor(ofSeconds(3));
            return frame;
        }

        @Test
        void heWalkedOutOfHerNineCells() {
            long frame = walkOutOfView();

            for (String answer : List.of(fromServer("ada", " BOB "), fromJournal("#" + bob.id()))) {
                assertSays(
                        answer,
                        "Ada is in cell 0,2",
                        "Bob in cell 2,2",
                        "Bob left Ada's view in frame " + frame + ".",
                        DebugText.tiles(ada.player.view().map().grid().margin()) + " past the border");
            }
        }

        @Test
        void heIsBackButStillInTheMargin() {
            walkOutOfView();
            world.walk(bob, at(31.8, 44));

            assertSays(fromServer("Ada", "Bob"), "in that margin: over cell 1,2, but still counted to 2,2");
        }

        @Test
        void sheDoesUntilHeLogsOut() {
            assertSays(fromServer("Ada", "Bob"), "Ada does see Bob");
            int id = bob.id();

            bob.client.close();
            world.runUntil(() -> ada.player.view().unit(id).isEmpty());

            assertSays(
                    fromJournal("Bob"),
                    "Bob went out of the zone in frame " + ada.player.view().frame(),
                    "logging out");
            assertSays(fromJournal("Eve"), "Nobody called 'Eve'", "Look again.");
        }
    }

    @Nested
    class WhereDidWeDiverge {
        private final DebuggingPlayer ada = DebuggingPlayer.owning(world, at(5, 44));

        @Test
        void atTheUnitAndFieldThatWereTamperedWith() {
            ScenarioPlayer bob = world.join("Bob", at(7, 44));
            world.runFor(ofSeconds(2));
            assertSays(DesyncExplainer.explain(ada.journal()).english(), "Nowhere");
            ada.player.onFrame = view -> {};

            String injected = ada.await(ada.debugger.injectDesync()).english();
            world.runUntil(() -> !ada.player.heard(ClientEvent.Desynced.class).isEmpty());

            long frame =
                    ada.player.heard(ClientEvent.Desynced.class).get(0).report().frame();
            assertSays(
                    DesyncExplainer.explain(ada.journal()).english(),
                    "cell 0,2 matched in frame " + (frame - 25) + ", and failed in frame " + frame,
                    "Bob",
                    "position",
                    "7.5",
                    "7.0",
                    injected);
            assertEquals(at(7, 44), ada.player.positionOf(bob));
        }

        @Test
        void stateSyncCannotTell() {
            var bob = new DebuggingPlayer(world.join("Bob", at(7, 44), ClientOptions.PLAIN.withSync(SyncMode.STATE)));

            assertSays(bob.refusalOf(bob.debugger.injectDesync()), "Switch to frame sync");
            assertSays(DesyncExplainer.explain(bob.journal()).english(), "state sync has no checksums");
        }
    }
}
