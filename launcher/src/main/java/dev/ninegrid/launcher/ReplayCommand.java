package dev.ninegrid.launcher;

import dev.ninegrid.fx.Opening;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.Verdict;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.why.Stretch;
import dev.ninegrid.why.Words;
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
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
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
            names = "--export-test",
            paramLabel = "FILE.java",
            description = "Writes a JUnit test for the test kit, in which the players do the same.")
    private @Nullable Path test;

    @Option(
            names = "--export-trace",
            paramLabel = "FILE.json",
            description = "Writes the timings as a Chrome trace, which Perfetto opens.")
    private @Nullable Path trace;

    @Option(names = "--from", paramLabel = "TIME", description = "Where an export begins, such as 12.5 or 1:02.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Where it ends.")
    private @Nullable String to;

    ReplayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        boolean exports = test != null || trace != null;
        if (!exports && (from != null || to != null)) {
            throw new ParameterException(
                    command.commandLine(), "--from and --to are for an export. Add --export-test or --export-trace.");
        }
        Recording recording = Recording.open(file);
        if (!verify && !exports) {
            return new PlaySession(terminal, PlayOptions.DEFAULTS).open(new Opening.Recorded(file));
        }
        recording
                .cut()
                .or(() -> recording.damage().filter(damage -> !verify))
                .map(PlayerText::clean)
                .ifPresent(terminal.err()::println);
        if (verify) {
            report(Verdict.on(recording), recording);
        }
        if (exports) {
            export(stretchOf(recording));
        }
        return ExitCode.OK;
    }

    private void report(Verdict verdict, Recording recording) {
        terminal.out()
                .println("Played %s (%s). %s"
                        .formatted(
                                Words.count(verdict.frames(), "frame"),
                                Words.clock(recording.end() - recording.start()),
                                verdict.checksums() == 0
                                        ? "There is no checksum to check."
                                        : "All of its " + Words.count(verdict.checksums(), "checksum") + " match."));
        if (verdict.unchecked() > 0) {
            terminal.out()
                    .println("State sync has no checksums, so " + Words.count(verdict.unchecked(), "frame")
                            + " could only be read.");
        }
        if (verdict.missingFiles() > 0) {
            terminal.out()
                    .println("It lacks " + Words.count(verdict.missingFiles(), "file")
                            + " of its maps and art, as one does that ends before they are downloaded.");
        }
        if (verdict.desyncs() > 0) {
            terminal.out()
                    .println("The client that made it met " + Words.count(verdict.desyncs(), "desync")
                            + ", which the server's frames did not cause. The timeline marks where.");
        }
    }

    private Stretch stretchOf(Recording recording) {
        var stretch = new Stretch(
                recording,
                recording.start() + (from == null ? 0 : micros("--from", from)),
                to == null ? recording.end() : Math.min(recording.end(), recording.start() + micros("--to", to)));
        if (stretch.from() > stretch.to()) {
            throw new ParameterException(
                    command.commandLine(),
                    "That stretch is empty. Give a --from before --to, and within the recording's "
                            + Words.clock(recording.end() - recording.start()) + ".");
        }
        return stretch;
    }

    private long micros(String flag, String typed) {
        Matcher time = TIME.matcher(typed.strip());
        if (!time.matches()) {
            throw new ParameterException(
                    command.commandLine(),
                    flag + " '" + PlayerText.excerpt(typed) + "' is no time. Give one such as 12.5 or 1:02.");
        }
        return Math.round(1e6
                * (3_600.0 * NumberUtils.toInt(time.group(1))
                        + 60.0 * NumberUtils.toInt(time.group(2))
                        + Double.parseDouble(time.group(3))));
    }

    private void export(Stretch stretch) throws IOException {
        if (test != null) {
            if (Files.exists(test)) {
                throw new IOException(
                        test + " is there already, and may have been edited. Delete it, or give another name.");
            }
            stretch.exportTest(test);
            terminal.out().println(PlayerText.clean("Wrote " + test + ". It belongs in your game's src/test/java."));
        }
        if (trace != null) {
            stretch.exportTrace(trace);
            terminal.out().println(PlayerText.clean("Wrote " + trace + ". Open it in Perfetto or chrome://tracing."));
        }
    }
}
