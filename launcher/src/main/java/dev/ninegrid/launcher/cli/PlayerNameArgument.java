package dev.ninegrid.launcher.cli;

import dev.ninegrid.text.UntrustedText;
import picocli.CommandLine.TypeConversionException;

/** A player's name from the command line, checked against the server's rules for names. */
public record PlayerNameArgument(String text) {
    public static PlayerNameArgument parse(String typed) {
        UntrustedText.nameProblem(typed).ifPresent(problem -> {
            throw new TypeConversionException(problem.english());
        });
        return new PlayerNameArgument(UntrustedText.clean(typed));
    }
}
