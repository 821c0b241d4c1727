package dev.ninegrid.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a program is called. The engine's messages and help are written for Ninegrid, in every language, and a packaged
 * game puts its own names into them before they are shown.
 *
 * @param command what is typed in a terminal to run it
 */
public record ProductName(String title, String command) {
    public static final ProductName NINEGRID = new ProductName("Ninegrid", "ninegrid");

    /** Leaves paths, variables such as {@code NINEGRID_PASSWORD}, and the {@code /ninegrid:} prefix alone. */
    public String applyTo(String text) {
        if (title.equals(NINEGRID.title) && command.equals(NINEGRID.command)) {
            return text;
        }
        return Pattern.compile("(?<![\\w/\\\\.-])(?:(Ninegrid)(?![\\w/\\\\-]|\\.\\w)|ninegrid(?=\\s))")
                .matcher(text)
                .replaceAll(name -> Matcher.quoteReplacement(name.group(1) != null ? title : command));
    }
}
