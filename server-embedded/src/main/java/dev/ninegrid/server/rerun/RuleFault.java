package dev.ninegrid.server.rerun;

import dev.ninegrid.text.UntrustedText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A handler that threw, or an invariant that broke, while a zone ran again.
 *
 * @param frame the zone's frame at the time, which the rules see as {@code zone.frame()}
 * @param cause null for a warning
 */
public record RuleFault(
        long frame, String message, @Nullable Throwable cause) {
    private static final int MAX_STACK_LINES = 12;
    private static final int MAX_DESCRIPTION_LENGTH = 2_000;

    /** The exception, and the lines of its stack that are the game's own. They are safe for a terminal. */
    public List<String> describeCause() {
        if (cause == null) {
            return List.of();
        }
        Throwable root = ExceptionUtils.getRootCause(cause);
        var lines = new ArrayList<String>();
        lines.add("  " + UntrustedText.clean(StringUtils.abbreviate(root.toString(), MAX_DESCRIPTION_LENGTH)));
        Stream.of(root.getStackTrace())
                .dropWhile(line -> !isOfGame(line))
                .takeWhile(line -> !line.getClassName().endsWith(".HandlerDispatcher"))
                .filter(RuleFault::isOfGame)
                .limit(MAX_STACK_LINES)
                // In the JVM's own form, of which an IDE's console makes a link.
                .map(line -> "%s.%s(%s:%s)"
                        .formatted(line.getClassName(), line.getMethodName(), line.getFileName(), line.getLineNumber()))
                .forEach(line -> lines.add("    at " + UntrustedText.clean(line)));
        return lines;
    }

    private static boolean isOfGame(StackTraceElement line) {
        return line.getModuleName() == null
                && !StringUtils.startsWithAny(
                        line.getClassName(),
                        "dev.ninegrid.server.",
                        "dev.ninegrid.api.",
                        "dev.ninegrid.launcher.",
                        "org.apache.commons.lang3.",
                        "picocli.");
    }
}
