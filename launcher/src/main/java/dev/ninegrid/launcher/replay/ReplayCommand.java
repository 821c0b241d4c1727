package dev.ninegrid.launcher.replay;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.RecordingRange;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.game.GameException;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingVerification;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.play.GameLauncher;
import dev.ninegrid.launcher.play.PlayOptions;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "replay", description = "Plays a recording in a window. With any flag, it works with no window.")
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class ReplayCommand implements Callable<Integer> {
    private static final Pattern TIME = Pattern.compile("(?:(?:(\\d{1,3}):)?(\\d{1,4}):)?(\\d{1,6}(?:\\.\\d{1,6})?)");

    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE", description = "What --record, F9 or the workbench has written.")
    private Path file;

    @Option(names = "--verify", description = "Plays it all again, and checks every checksum.")
    private boolean verify;

    @Option(
            names = "--game",
            paramLabel = "DIR",
            description = "Runs a zone's recording again under this game's rules, and reports the first difference.")
    private @Nullable Path game;

    @Option(names = "--bundled-game", description = "Like --game, with the rules of the bundled game.")
    private boolean bundledGame;

    @Option(
            names = "--export-public",
            paramLabel = "FILE.ngrec",
            description = "Writes a copy without the zone's private state, to share.")
    private @Nullable Path publicCopy;

    @Option(
            names = "--export-test",
            paramLabel = "FILE.java",
            description = "Writes a JUnit test for the test kit, which starts from the recorded state.")
    private @Nullable Path test;

    @Option(
            names = "--export-trace",
            paramLabel = "FILE.json",
            description = "Writes the timings as a Chrome trace, which Perfetto opens.")
    private @Nullable Path trace;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Where an export or a run with --game begins, such as 12.5 or 1:02.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Where it ends.")
    private @Nullable String to;

    public ReplayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, GameException {
        boolean exports = test != null || trace != null || publicCopy != null;
        boolean reruns = game != null || bundledGame;
        if (game != null && bundledGame) {
            throw new ParameterException(command.commandLine(), "Give --game or --bundled-game, but not both.");
        }
        if (!exports && !reruns && (from != null || to != null)) {
            throw new ParameterException(
                    command.commandLine(),
                    "--from and --to choose the part to export or to run again."
                            + " Add --export-test, --export-trace, --export-public or --game.");
        }
        Recording recording = Recording.open(file);
        if (!verify && !exports && !reruns) {
            return new GameLauncher(terminal, PlayOptions.DEFAULTS).open(new InitialScreen.Playback(file));
        }
        recording
                .cut()
                .or(() -> recording.damage().filter(damage -> !verify))
                .map(UserMessage::english)
                .map(UntrustedText::clean)
                .ifPresent(terminal.err()::println);
        if (verify) {
            report(RecordingVerification.verify(recording), recording);
        }
        if (exports) {
            export(rangeOf(recording));
        }
        return !reruns || rerun(rangeOf(recording)) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** Returns whether the whole range could be read, and ran as it was recorded. */
    private boolean rerun(RecordingRange range) throws IOException, GameException {
        var report = new RerunReport(terminal.out(), range);
        boolean same = report.run(GameSelection.simulated(game));
        Recording recording = range.recording();
        return same && (recording.damage().isEmpty() || range.to() < recording.end());
    }

    private void report(RecordingVerification verification, Recording recording) {
        terminal.out()
                .println("Played %s (%s). %s"
                        .formatted(
                                DebugText.count(verification.frames(), "frame"),
                                DebugText.clock(recording.end() - recording.start()),
                                verification.checksums() == 0
                                        ? "There is no checksum to check."
                                        : "All of its " + DebugText.count(verification.checksums(), "checksum")
                                                + " match."));
        if (verification.unchecked() > 0) {
            terminal.out()
                    .println("State sync has no checksums, so " + DebugText.count(verification.unchecked(), "frame")
                            + " could only be read.");
        }
        if (verification.missingFiles() > 0) {
            terminal.out()
                    .println("It lacks " + DebugText.count(verification.missingFiles(), "file")
                            + " of its maps and art, as one does that ends before they are downloaded.");
        }
        if (verification.desyncs() > 0) {
            terminal.out()
                    .println("The client that made it met " + DebugText.count(verification.desyncs(), "desync")
                            + ", which the server's frames did not cause. The timeline marks where.");
        }
    }

    private RecordingRange rangeOf(Recording recording) {
        var range = new RecordingRange(
                recording,
                recording.start() + (from == null ? 0 : micros("--from", from)),
                to == null ? recording.end() : Math.min(recording.end(), recording.start() + micros("--to", to)));
        if (range.from() > range.to()) {
            throw new ParameterException(
                    command.commandLine(),
                    "That stretch is empty. Give a --from before --to, and within the recording's "
                            + DebugText.clock(recording.end() - recording.start()) + ".");
        }
        return range;
    }

    private long micros(String flag, String typed) {
        Matcher time = TIME.matcher(typed.strip());
        if (!time.matches()) {
            throw new ParameterException(
                    command.commandLine(),
                    flag + " '" + UntrustedText.excerpt(typed) + "' is no time. Give one such as 12.5 or 1:02.");
        }
        return Math.round(1e6
                * (3_600.0 * NumberUtils.toInt(time.group(1))
                        + 60.0 * NumberUtils.toInt(time.group(2))
                        + Double.parseDouble(time.group(3))));
    }

    private void export(RecordingRange range) throws IOException {
        if (test != null) {
            if (Files.exists(test)) {
                throw new IOException(
                        test + " is there already, and may have been edited. Delete it, or give another name.");
            }
            print(range.exportTest(test));
        }
        if (trace != null) {
            print(range.exportTrace(trace));
        }
        if (publicCopy != null) {
            print(range.exportPublicCopy(publicCopy));
        }
    }

    private void print(UserMessage written) {
        terminal.out().println(UntrustedText.clean(written.english()));
    }
}
