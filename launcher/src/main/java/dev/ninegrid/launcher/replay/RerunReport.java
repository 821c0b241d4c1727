package dev.ninegrid.launcher.replay;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.RecordingRange;
import dev.ninegrid.journal.Playhead;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.server.game.GameFingerprint;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.rerun.FrameDifference;
import dev.ninegrid.server.rerun.RerunComparison;
import dev.ninegrid.server.rerun.RuleFault;
import dev.ninegrid.simulation.world.SimulatedGame;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.apache.commons.lang3.function.Failable;

/** Runs a range of a zone's recording again, and prints what happens as it goes. */
final class RerunReport {
    private static final int MAX_FAULTS_SHOWN = 20;
    private static final int MAX_VERSIONS_SHOWN = 10;
    private static final long TENTH_OF_A_SECOND = 100_000;

    private final PrintWriter out;
    private final RecordingRange range;
    private final Recording recording;
    private final Playhead playhead;
    private final Queue<RuleFault> newFaults = new ArrayDeque<>();
    private int faults;

    /** A version of the game that ran in the recording, from the checkpoint of that frame on. */
    private record RecordedVersion(long frame, GameFingerprint fingerprint) {}

    RerunReport(PrintWriter out, RecordingRange range) throws IOException {
        this.out = out;
        this.range = range;
        recording = range.recording();
        playhead = new Playhead(recording);
        RerunComparison.requireCheckpoints(recording);
    }

    /** Returns whether every frame was as recorded. */
    boolean run(SimulatedGame game) throws IOException {
        int checkpoint = range.checkpoint();
        long end = range.lastFrame();
        GameVersion version = game.loaded().gameVersion();
        var run = new RerunComparison(
                recording,
                checkpoint,
                version,
                Failable.asSupplier(() -> game.load(null).gameVersion()),
                newFaults::add);
        long start = run.frame();
        print("Running the map '%s' again, from its checkpoint at %s to %s."
                .formatted(run.zone().map(), placeOf(start), placeOf(end)));
        if (checkpoint > 0 && start > range.firstFrame()) {
            print("The frames before that are left out, since zone.async work was pending at the earlier checkpoint.");
        }
        explainVersions(versionsIn(checkpoint, end), version.fingerprint());

        boolean differs = false;
        boolean toTheEnd = range.to() >= recording.end();
        while ((toTheEnd || run.frame() < end) && run.nextFrame()) {
            Optional<FrameDifference> difference = run.firstDifference();
            if (!differs && difference.isPresent()) {
                differs = true;
                print("The first difference is in " + placeOf(difference.get().frame()) + ":");
                difference.get().describe().forEach(out::println);
            }
            printFaults();
        }
        printFaults();
        run.notes().forEach(this::print);
        if (run.frame() < end) {
            print("The recorded events end at " + placeOf(run.frame()) + ", so the frames after it did not run.");
        }
        print("Ran %s, with %s and %s."
                .formatted(
                        DebugText.count(run.frame() - start, "frame"),
                        run.firstDifference()
                                .map(first -> "differences from frame " + first.frame() + " on")
                                .orElse("no difference"),
                        faults == 0 ? "no fault in the rules" : DebugText.count(faults, "fault") + " in the rules"));
        return !differs;
    }

    private void printFaults() throws IOException {
        for (RuleFault fault = newFaults.poll(); fault != null; fault = newFaults.poll()) {
            if (++faults <= MAX_FAULTS_SHOWN) {
                print("A fault in " + placeOf(fault.frame()) + ": " + fault.message());
                fault.describeCause().forEach(out::println);
            }
        }
    }

    private List<RecordedVersion> versionsIn(int firstCheckpoint, long end) throws IOException {
        var versions = new ArrayList<RecordedVersion>();
        List<Long> frames = recording.checkpointFrames();
        for (int index = firstCheckpoint;
                index < frames.size() && (index == firstCheckpoint || frames.get(index) < end);
                index++) {
            var fingerprint = GameFingerprint.parse(recording.checkpoint(index).getFingerprint());
            if (versions.isEmpty()
                    || !fingerprint.equals(versions.get(versions.size() - 1).fingerprint())) {
                versions.add(new RecordedVersion(frames.get(index), fingerprint));
            }
        }
        return versions;
    }

    private void explainVersions(List<RecordedVersion> versions, GameFingerprint given) throws IOException {
        if (versions.size() == 1) {
            List<String> changes = given.changesSince(versions.get(0).fingerprint());
            if (!changes.isEmpty()) {
                print("Changed since it was recorded: " + String.join(" and ", changes) + ".");
            }
            return;
        }
        print("The game was reloaded with changes while it was recorded. This run uses your version throughout, so a"
                + " part that ran another version may differ. These flags run one part:");
        for (int index = Math.max(0, versions.size() - MAX_VERSIONS_SHOWN); index < versions.size(); index++) {
            RecordedVersion version = versions.get(index);
            List<String> changes = given.changesSince(version.fingerprint());
            // A time is printed without its hundredths, which must not put it before the reload.
            out.println("  --from %s%s  %s"
                    .formatted(
                            DebugText.clock(timeOf(version.frame()) + (index == 0 ? 0 : TENTH_OF_A_SECOND)),
                            index + 1 == versions.size()
                                    ? ""
                                    : " --to "
                                            + DebugText.clock(timeOf(
                                                    versions.get(index + 1).frame())),
                            changes.isEmpty()
                                    ? "ran your version"
                                    : "differs from yours in " + String.join(" and ", changes)));
        }
    }

    private String placeOf(long frame) throws IOException {
        return "frame " + frame + " (" + DebugText.clock(timeOf(frame)) + ")";
    }

    private long timeOf(long frame) throws IOException {
        playhead.seekNumber(frame);
        return playhead.now() - recording.start();
    }

    private void print(String line) {
        out.println(UntrustedText.clean(line));
    }
}
