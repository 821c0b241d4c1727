package dev.ninegrid.client.replay;

import static dev.ninegrid.server.testing.DebuggingPlayer.assertSays;
import static dev.ninegrid.server.testing.DebuggingPlayer.order;
import static dev.ninegrid.server.testing.Scenario.at;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.diagnostics.DesyncExplainer;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.journal.RecordingVerification;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class RecordingTest {
    private final Scenario world = DebuggingPlayer.yard();
    private final Map<Long, Set<Unit>> seen = new HashMap<>();

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void nameFile() {
        file = folder.resolve("new folder/play.ngrec");
    }

    /** Ada watches Bob walk in and out of her view. */
    private DebuggingPlayer recording(ClientOptions options, int rounds) {
        DebuggingPlayer ada = DebuggingPlayer.owning(world, at(5, 44), options);
        ScenarioPlayer bob = world.join("Bob", at(28, 44));
        ada.player.onFrame = view -> seen.put(view.frame(), Set.copyOf(view.units()));
        ada.await(ada.debugger.record(file));
        for (int round = 0; round < rounds; round++) {
            ada.player.client.walkTo(round % 2 == 0 ? at(14, 20) : at(5, 44));
            bob.client.walkTo(round % 2 == 0 ? at(44, 44) : at(20, 44));
            world.runFor(ofSeconds(6));
        }
        return ada;
    }

    private Recording finish(DebuggingPlayer ada) throws RecordingException {
        ada.await(ada.debugger.stopRecording());
        return Recording.open(file);
    }

    private static ReplayClient replayOf(Recording recording) throws RecordingException {
        return new ReplayClient(recording, Runnable::run)
                .begin(event -> assertFalse(event instanceof ClientEvent.Closed, event::toString));
    }

    private long assertShowsWhatWasSeen(ReplayClient replay) {
        View view = replay.view().orElseThrow();
        assertEquals(seen.get(view.frame()), Set.copyOf(view.units()), "frame " + view.frame());
        return view.frame();
    }

    @ParameterizedTest
    @EnumSource(SyncMode.class)
    void replayShowsWhatThePlayerSawHoweverItGetsThere(SyncMode sync) throws IOException {
        Recording recording = finish(recording(ClientOptions.PLAIN.withSync(sync), 5));
        ReplayClient replay = replayOf(recording);

        replay.setSpeed(4);
        int advances = 0;
        for (; replay.isPlaying(); advances++) {
            replay.advance(ofMillis(100));
            assertShowsWhatWasSeen(replay);
        }
        assertEquals(75, advances, 1);

        var random = new SplittableRandom(8);
        for (int seek = 0; seek < 50; seek++) {
            replay.seek(random.nextLong(recording.start() + 1_000_000, recording.end()));
            long frame = assertShowsWhatWasSeen(replay);
            replay.step(-1);
            assertTrue(assertShowsWhatWasSeen(replay) < frame);
            replay.step(1);
            assertEquals(frame, assertShowsWhatWasSeen(replay));
        }
    }

    @Test
    void itHoldsItsMapAndEveryChecksumMatches() throws IOException {
        Recording recording = finish(recording(ObstacleMap.FAR_AWAY.withPredicting(true), 4));

        RecordingVerification verification = RecordingVerification.verify(recording);

        assertEquals(600, (int) verification.frames(), 15.0);
        assertTrue(verification.checksums() >= 24, verification.toString());
        assertEquals(Optional.empty(), recording.cut());
        assertEquals(
                ObstacleMap.map().walls(),
                replayOf(recording).fetchMap(share -> {}).join().walls());
    }

    @Test
    void correctionsStallsAndDesyncsAreMarked() throws IOException {
        DebuggingPlayer ada = recording(ObstacleMap.FAR_AWAY.withPredicting(true), 0);
        ada.await(ada.player.client.knockBack(0, 3_000));
        world.runFor(ofSeconds(2));
        ada.player.client.stall(ofSeconds(1));
        world.runFor(ofSeconds(4));
        ada.await(ada.debugger.injectDesync());
        world.runFor(ofSeconds(3));

        Recording recording = finish(ada);

        assertEquals(
                List.of(Tape.Head.Mark.Kind.values()).subList(0, 3),
                recording.marks().stream()
                        .map(Tape.Head.Mark::getKind)
                        .distinct()
                        .toList());
        assertEquals(1, RecordingVerification.verify(recording).desyncs());
        ReplayClient replay = replayOf(recording);
        replay.seek(recording.end());
        assertEquals(DesyncExplainer.explain(ada.journal()), DesyncExplainer.explain(replay.journal()));
    }

    @Test
    void lastTwoMinutesCanBeSavedAfterTheFact() throws IOException {
        var ada = new DebuggingPlayer(world.join("Ada", at(5, 44)));
        world.runFor(Duration.ofMinutes(4));

        ada.await(ada.debugger.saveJournal(file));

        assertEquals(
                130 * 25,
                (int) RecordingVerification.verify(Recording.open(file)).frames(),
                10 * 25.0);
    }

    @Test
    void oneCutAnywhereOpensUpToTheCut() throws IOException {
        long frames = RecordingVerification.verify(finish(recording(ClientOptions.PLAIN, 2)))
                .frames();
        byte[] whole = Files.readAllBytes(file);
        long before = 0;

        for (int length = 0; length < whole.length; length += 41) {
            Files.write(file, Arrays.copyOf(whole, length));
            try {
                Recording cut = Recording.open(file);
                long now = RecordingVerification.verify(cut).frames();
                assertTrue(now >= before && now <= before + 26, now + " frames after " + before);
                assertSays(cut.cut().orElseThrow().english(), "cut short after frame");
                before = now;
            } catch (RecordingException tooShort) {
                assertEquals(0, before, tooShort.getMessage());
            }
        }
        assertEquals((int) frames, (int) before, 26.0);
    }

    @Test
    void crashLosesASecondAtMost() throws IOException {
        DebuggingPlayer unfinished = recording(ClientOptions.PLAIN, 2);

        assertEquals(
                300, (int) RecordingVerification.verify(Recording.open(file)).frames(), 26.0);
        // Windows cannot remove the folder of a file that is open.
        finish(unfinished);
    }

    @Test
    void noChangedByteGoesUnnoticedAndTheFrameIsNamed() throws IOException {
        finish(recording(ClientOptions.PLAIN, 2));
        byte[] whole = Files.readAllBytes(file);
        long named = 0;

        for (int place = 0; place < whole.length; place += 37) {
            byte[] damaged = whole.clone();
            damaged[place] ^= 0x10;
            Files.write(file, damaged);
            String message = assertThrows(
                            RecordingException.class, () -> RecordingVerification.verify(Recording.open(file)))
                    .getMessage();
            Matcher frame =
                    Pattern.compile("damaged (?:in frames|after frame) (\\d+)").matcher(message);
            if (frame.find()) {
                assertTrue(Long.parseLong(frame.group(1)) >= named, message);
                named = Long.parseLong(frame.group(1));
            } else {
                assertEquals(0, named, message);
            }
        }
        assertEquals(Collections.max(seen.keySet()).intValue(), (int) named, 26.0);
    }

    @Test
    void frameThatStepsDifferentlyFailsAtTheNextChecksum() throws IOException {
        DebuggingPlayer ada = recording(ClientOptions.PLAIN, 0);
        ada.player.client.debug(true, false);
        world.runFor(ofSeconds(1));
        int input = ada.player.client.walkTo(at(9, 44));
        world.runUntil(() -> ada.player.view().lastInput() == input);
        long frame = ada.player.view().frame();
        Recording sound = finish(ada);
        var altered = new RecordingWriter(folder.resolve("altered.ngrec"), Runnable::run);

        sound.read(
                sound.start(),
                sound.end(),
                entry -> altered.add(entry.getPlayed().getNumber() == frame ? withoutCommands(entry) : entry));
        altered.close().join();

        Recording recording = Recording.open(altered.file());
        assertSays(
                assertThrows(RecordingException.class, () -> RecordingVerification.verify(recording))
                        .getMessage(),
                "cell 0,2 fails in frame " + frame + ".");
    }

    private static Entry withoutCommands(Entry entry) {
        Wire.Frame.Builder frame = ReplayedWorld.parse(entry.getPlayed().getFrame()).toBuilder();
        frame.getBlocksBuilderList().forEach(Wire.Block.Builder::clearCommands);
        return entry.toBuilder()
                .setPlayed(entry.getPlayed().toBuilder().setFrame(frame.build().toByteString()))
                .build();
    }

    @Test
    void itGoesOnThroughAReconnectionAndANewMap() throws IOException {
        DebuggingPlayer ada = recording(ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY), 1);
        ada.player.client.cut();
        world.runFor(ofSeconds(4));
        GameMap next = ObstacleMap.with("<object x='300' y='50' width='20' height='100'/>");
        world.changeMap(next);
        world.runFor(ofSeconds(4));

        Recording recording = finish(ada);

        assertTrue(RecordingVerification.verify(recording).checksums() > 10);
        ReplayClient replay = replayOf(recording);
        assertEquals(
                ObstacleMap.map().walls(), replay.fetchMap(share -> {}).join().walls());
        replay.seek(recording.end());
        assertEquals(next.walls(), replay.fetchMap(share -> {}).join().walls());
        assertShowsWhatWasSeen(replay);
    }

    @Test
    void missingStretchIsNoticed() throws IOException {
        DebuggingPlayer ada = recording(ClientOptions.PLAIN, 1);
        world.runFor(ofSeconds(30));
        Recording sound = finish(ada);
        var gappy = new RecordingWriter(folder.resolve("gappy.ngrec"), Runnable::run);
        sound.read(sound.start(), sound.start() + 5_000_000, gappy::add);
        sound.read(sound.end(), sound.end(), gappy::add);
        gappy.close().join();

        Recording recording = Recording.open(gappy.file());

        assertSays(
                assertThrows(RecordingException.class, () -> RecordingVerification.verify(recording))
                        .getMessage(),
                "frames are missing after frame");
    }

    @Test
    void olderRecordingStaysUntilThereIsANewOne() throws IOException {
        Recording older = finish(recording(ClientOptions.PLAIN, 1));
        long size = Files.size(older.file());

        new RecordingWriter(older.file(), Runnable::run).close().join();

        assertEquals(size, Files.size(older.file()));
    }

    @Test
    void otherFilesAreNeitherOverwrittenNorPlayed() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "Keep me.");
        var ada = new DebuggingPlayer(world.join("Ada", at(5, 44)));

        assertSays(ada.refusalOf(ada.debugger.record(notes)), "Give another name");

        assertEquals("Keep me.", Files.readString(notes));
        assertSays(
                assertThrows(RecordingException.class, () -> Recording.open(notes))
                        .getMessage(),
                "is no recording");
    }

    @Test
    void newerFormatAsksForAnUpgrade() throws IOException {
        Path newer = Files.writeString(folder.resolve("newer.ngrec"), "NINEGRID RECORDING\n\0\0\0\3");

        assertSays(
                assertThrows(RecordingException.class, () -> Recording.open(newer))
                        .getMessage(),
                "format 3",
                "Upgrade");
    }

    @ParameterizedTest
    @EnumSource(SyncMode.class)
    void tintFadesAlikeForThePlayerALatecomerAndTheReplay(SyncMode sync) throws IOException {
        DebuggingPlayer ada = recording(ClientOptions.PLAIN.withSync(sync), 0);
        var colors = new HashMap<Long, Integer>();
        ada.player.onFrame = view -> colors.put(view.frame(), view.tint().colorAt(view.frame()));
        world.runFor(ofSeconds(1));
        for (int second = 0; second < 14; second++) {
            world.zone.api().setTint("#204060", ofSeconds(12));
            world.runFor(ofSeconds(1));
        }
        assertEquals(
                ada.player.view().tint(), world.join("Cy", at(5, 44)).view().tint());
        Recording recording = finish(ada);
        ReplayClient replay = replayOf(recording);

        for (int second : new int[] {12, 3}) {
            replay.seek(recording.start() + second * 1_000_000L);
            View view = replay.view().orElseThrow();
            assertEquals(colors.get(view.frame()), view.tint().colorAt(view.frame()));
        }
        assertTrue(colors.containsValue(0xFFFFFF) && colors.containsValue(0x90A0B0) && colors.containsValue(0x204060));
    }

    @Test
    void serverRecordsAWholeZoneWhichCanBeSeenAsAnyPlayer() throws IOException {
        Scenario server = Scenario.with(new ServerSetup().record(folder));
        ScenarioPlayer ada = server.join("Ada", at(-80, -80));
        ScenarioPlayer bob = server.join("Bob", at(80, 80));
        bob.onFrame = view -> seen.put(view.frame(), Set.copyOf(view.units()));
        ada.client.walkTo(at(-60, -80));
        bob.client.walkTo(at(20, 80));
        server.zone.api().setTint("#204060", ofSeconds(1));
        server.runFor(ofSeconds(15));
        int bobsId = bob.id();
        ada.client.close();
        bob.client.close();
        server.runFor(ofSeconds(1));

        Recording recording;
        try (Stream<Path> files = Files.list(folder)) {
            recording = Recording.open(files.findAny().orElseThrow());
        }

        assertEquals(Optional.empty(), recording.cut());
        assertTrue(RecordingVerification.verify(recording).checksums() >= 28);
        ReplayClient replay = replayOf(recording);
        replay.seek(recording.start() + 2_000_000);
        assertEquals(0x204060, replay.view().orElseThrow().tint().to());
        replay.seek(recording.start() + 12_000_000);
        assertEquals(0x204060, replay.view().orElseThrow().tint().to());
        assertEquals("Ada", replay.view().orElseThrow().self().name());
        assertEquals(
                2, PoseCodec.decode(replay.report().orElseThrow().getUnits()).size());
        replay.order(order().setWatch(Wire.DebugOrder.Watch.newBuilder().setViewAs(bobsId)))
                .join();
        assertShowsWhatWasSeen(replay);
    }
}
