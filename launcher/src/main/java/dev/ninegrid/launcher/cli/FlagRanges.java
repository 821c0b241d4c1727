package dev.ninegrid.launcher.cli;

import java.math.BigDecimal;
import java.time.Duration;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Checks that numeric flags are in range. */
public final class FlagRanges {
    private static final int MAX_SECONDS = 7 * 24 * 60 * 60;

    private FlagRanges() {}

    public static void require(CommandSpec command, String option, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new ParameterException(
                    command.commandLine(),
                    "%s is out of range. Give a number from %s to %s.".formatted(option, plain(least), plain(most)));
        }
    }

    /** Converts seconds to a duration of at most a week. */
    public static Duration seconds(CommandSpec command, String option, double value, double least) {
        require(command, option, value, least, MAX_SECONDS);
        return Duration.ofMillis(Math.round(value * 1000));
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
