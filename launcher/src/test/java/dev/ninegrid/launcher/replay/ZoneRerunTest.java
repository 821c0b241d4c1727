package dev.ninegrid.launcher.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.game.GameException;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.journal.StepReader;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.rerun.ZoneRerun;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.debug.RecordingConfig.When;
import dev.ninegrid.server.zone.recording.PrivateStateTracker;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The system property {@code ninegrid.rerun.seeds} makes the seeded tests try more seeds. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ZoneRerunTest {
    private static final int SEEDS = Integer.getInteger("ninegrid.rerun.seeds", 1);

    private LoadedGame loaded;
    private GameVersion game;

    @BeforeAll
    void loadTheGame() throws GameException {
        loaded = BusyWorld.load(null, new BusyWorld.ExtraRules(0));
        game = loaded.gameVersion();
    }

    @Test
    void recordingsThatStartInTheMiddleOfPlayRunAgainWithNoDifference(@TempDir Path parent) throws IOException {
        var seen = new TreeSet<String>();
        for (int seed = 1; seed <= SEEDS; seed++) {
            Path folder = parent.resolve("seed" + seed);
            var world = new BusyWorld(game, seed, folder, When.ON_REQUEST);
            for (int round = 0; round < 8; round++) {
                world.play(40);
                world.order(round % 8, Wire.DebugOrder.newBuilder().setRecord(false));
                world.order(round % 8, Wire.DebugOrder.newBuilder().setRecord(true));
            }
            world.play(40);
            world.stop();

            int frames = 0;
            for (Path file : filesIn(folder)) {
                frames += assertRepeats(world, file);
                addStartingState(Recording.open(file).checkpoint(0), seen);
            }
            assertTrue(frames > 300, frames + " frames");
        }
        assertEquals(Set.of("follower", "interaction", "projectile", "search"), seen);
    }

    private static void addStartingState(Tape.Checkpoint checkpoint, Set<String> seen) throws IOException {
        if (checkpoint.getPendingList().stream().anyMatch(request -> request.getSource() == Tape.Source.SEARCH)) {
            seen.add("search");
        }
        for (Nodes.ZoneState.Entity unit :
                Nodes.ZoneState.parseFrom(checkpoint.getState()).getEntitiesList()) {
            if (unit.getFollows() != 0) {
                seen.add("follower");
            }
            if (unit.hasFlight()) {
                seen.add("projectile");
            }
            if (unit.getPlayer().getInteractionsCount() > 0) {
                seen.add("interaction");
            }
        }
    }

    @Test
    void reloadsPausesRestartsAndMigrationsRunAgainFromEveryCheckpoint(@TempDir Path parent) throws IOException {
        for (int seed = 2; seed <= SEEDS + 1; seed++) {
            Path folder = parent.resolve("seed" + seed);
            var world = new BusyWorld(game, seed, folder, When.WITH_PLAYERS);
            world.play(100);
            world.reload();
            world.play(60);
            world.order(1, Wire.DebugOrder.newBuilder().setSlowness(0));
            world.play(20);
            world.order(1, Wire.DebugOrder.newBuilder().setSlowness(1));
            world.order(2, Wire.DebugOrder.newBuilder().setRestart(true));
            world.play(100);
            world.zones.zones().get(0).migrateOut(state -> {});
            world.idle(10);
            world.stop();

            int frames = 0;
            for (Path file : filesIn(folder)) {
                frames += assertRepeats(world, file);
            }
            assertTrue(frames > 600, frames + " frames");
        }
    }

    @Test
    void recordingChangesNothingThatPlayersSee(@TempDir Path folder) {
        List<BusyWorld> worlds = Stream.of(When.ON_REQUEST, When.ALWAYS)
                .map(when -> new BusyWorld(game, 3, folder, when))
                .toList();
        for (BusyWorld world : worlds) {
            world.play(60);
            if (world.equals(worlds.get(1))) {
                world.zones.zones().forEach(ZoneSimulation::checkpoint);
            }
            world.play(60);
            world.stop();
        }

        assertTrue(worlds.get(0).frames.equals(worlds.get(1).frames));
    }

    @Test
    void changedRulesShowTheFirstPrivateDifferenceAndRunOn(@TempDir Path folder) throws Exception {
        var world = new BusyWorld(game, 4, folder, When.ALWAYS);
        world.idle(5);
        world.command(0, "pray", "");
        world.idle(10);
        world.play(40);
        world.stop();
        GameVersion changed =
                BusyWorld.load(loaded, new BusyWorld.ExtraRules(7)).gameVersion();

        ZoneRerun run = start(Recording.open(filesIn(folder).get(0)), 0, changed);
        while (run.privateDifferences().isEmpty()) {
            assertTrue(run.nextFrame(zone -> {}));
        }

        PrivateStateTracker.Difference luck = run.privateDifferences().stream()
                .filter(difference -> difference.unit() != PrivateStateTracker.ZONE)
                .findFirst()
                .orElseThrow();
        assertEquals("attribute luck", luck.field());
        assertEquals(7, Integer.parseInt(luck.actual()) - Integer.parseInt(luck.recorded()));
        assertTrue(run.nextFrame(zone -> {}));
        assertTrue(run.nextFrame(zone -> {}));
        assertTrue(run.zone().api().unit(luck.unit()).orElseThrow().isMoving(), "its search was computed");
        assertTrue(run.zone().api().get(BusyWorld.LUCK) >= 1_000_000, "its async work was computed");
        runToEnd(run);
        assertEquals(world.frames.get(1).size(), run.zone().frame());
    }

    @Test
    void fileIsPrivateAndHoldsNoSessionOrMistypedCommand(@TempDir Path folder) throws IOException {
        var world = new BusyWorld(game, 5, folder, When.WITH_PLAYERS);
        world.idle(3);
        world.command(0, "regster", "secret-password");
        world.command(0, "pray", "for rain");
        world.reload();
        world.idle(10);
        world.stop();
        Path file = filesIn(folder).get(0);
        Recording recording = Recording.open(file);

        ByteString content =
                recording.checkpoint(recording.checkpointFrames().size() - 1).toByteString();
        StepReader steps = recording.stepsAfter(0);
        for (Tape.Step step = steps.next(); step != null; step = steps.next()) {
            content = content.concat(step.toByteString());
        }
        assertTrue(content.toStringUtf8().contains("for rain"));
        assertFalse(content.toStringUtf8().contains("secret"));
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
        }
    }

    @Test
    void handlerThatTheServerCancelledIsLeftOut(@TempDir Path folder) throws Exception {
        var cancel = new AtomicReference<Runnable>();
        GameVersion hanging = BusyWorld.load(
                        loaded,
                        rules -> rules.command("hang", "Hangs.", (player, text) -> {
                            player.zone().random().nextLong();
                            cancel.get().run();
                            player.give("berry", 1);
                        }))
                .gameVersion();
        var world = new BusyWorld(hanging, 6, folder, When.ALWAYS);
        cancel.set(() -> world.zones.zones().get(0).dispatcher().cancelHandler());
        world.idle(5);
        world.command(0, "hang", "");
        world.idle(5);
        world.stop();
        cancel.set(() -> {});

        ZoneRerun run = start(Recording.open(filesIn(folder).get(0)), 0, hanging);

        assertEquals(10, assertSameFrames(run, world.frames.get(1), "after a cancelled handler"));
        assertTrue(
                run.notes().get(0).contains("cancelled a handler"), run.notes().toString());
    }

    @Test
    void damagedCheckpointIsReportedAndOneFromAnotherBuildStillRuns(@TempDir Path folder) throws IOException {
        var world = new BusyWorld(game, 7, folder, When.ALWAYS);
        world.play(30);
        Tape.Checkpoint good = world.zones.zones().get(0).checkpoint();
        world.stop();
        Recording source = Recording.open(filesIn(folder).get(0));
        Recording cut = withCheckpoint(
                source, good.toBuilder().setDetails(good.getDetails().substring(0, 99)), folder.resolve("cut"));
        Recording older = withCheckpoint(source, good.toBuilder().clearLayout(), folder.resolve("older"));

        assertTrue(assertThrows(RecordingException.class, () -> start(cut, 0, game))
                .getMessage()
                .contains("is damaged at frame 30"));
        ZoneRerun run = start(older, 0, game);
        assertEquals(good.getPlayersCount(), run.zone().api().players().size());
        assertTrue(
                run.notes().get(0).contains("version of Ninegrid"), run.notes().toString());
    }

    private static Recording withCheckpoint(Recording source, Tape.Checkpoint.Builder checkpoint, Path file)
            throws IOException {
        RecordingWriter writer = RecordingWriter.ofZone(file, Runnable::run);
        writer.add(checkpoint.build());
        source.read(source.start(), source.end(), writer::add);
        writer.close().join();
        return Recording.open(file);
    }

    /** Runs a file from each checkpoint that had no async work pending, and returns how many frames it compared. */
    private int assertRepeats(BusyWorld world, Path file) throws IOException {
        Recording recording = Recording.open(file);
        int zone = Integer.parseInt(file.getFileName().toString().split("-", -1)[5]);
        int frames = 0;
        for (int index = 0; index < recording.checkpointFrames().size(); index++) {
            if (recording.checkpoint(index).getPendingAsync() == 0) {
                ZoneRerun run = start(recording, index, game);
                String where = file + " from frame " + run.zone().frame();
                frames += assertSameFrames(run, world.frames.get(zone), where);
                assertEquals(List.of(), run.notes(), where);
            }
        }
        return frames;
    }

    private static int assertSameFrames(ZoneRerun run, Map<Long, List<Unit>> expected, String where)
            throws IOException {
        int frames = 0;
        while (run.nextFrame(zone -> {
            List<Unit> before = expected.get(zone.frame());
            List<Unit> now = zone.units();
            assertEquals(before.size(), now.size(), where + ", in " + zone.frame());
            for (int unit = 0; unit < now.size(); unit++) {
                assertEquals(before.get(unit), now.get(unit), where + ", in " + zone.frame());
            }
        })) {
            assertEquals(
                    List.of(),
                    run.privateDifferences(),
                    where + ", in " + run.zone().frame());
            frames++;
        }
        return frames;
    }

    private static void runToEnd(ZoneRerun run) throws IOException {
        boolean hasMore = true;
        while (hasMore) {
            hasMore = run.nextFrame(zone -> {});
        }
    }

    private static ZoneRerun start(Recording recording, int checkpoint, GameVersion version) throws IOException {
        return ZoneRerun.from(recording, checkpoint, version, (message, cause) -> {});
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
