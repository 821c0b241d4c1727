package dev.ninegrid.launcher.cli;

import dev.ninegrid.protocol.text.PlayerText;
import picocli.CommandLine.TypeConversionException;

/** A player's name from the command line, checked against the server's rules for names. */
public record PlayerName(String text) {
    public static PlayerName parse(String typed) {
        PlayerText.nameProblem(typed).ifPresent(problem -> {
            throw new TypeConversionException(problem.english());
        });
        return new PlayerName(PlayerText.clean(typed));
    }
}
