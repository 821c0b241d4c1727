package dev.ninegrid.launcher.cli;

import dev.ninegrid.protocol.text.PlayerText;
import picocli.CommandLine.TypeConversionException;

/** A name from the command line that a server will accept. */
public record PlayerName(String text) {
    public static PlayerName parse(String typed) {
        PlayerText.nameProblem(typed).ifPresent(problem -> {
            throw new TypeConversionException(problem);
        });
        return new PlayerName(PlayerText.clean(typed));
    }
}
