package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.text.UntrustedText;
import java.util.random.RandomGenerator;

/** Names for players who have not chosen one. */
final class GuestNames {

    private GuestNames() {}

    static String pick(RandomGenerator random) {
        return trAs(
                "mood and animal",
                "%s %s",
                anyOf(tr("Brave Merry Swift Quiet Lucky Clever Gentle Bold Sunny Nimble Keen Jolly"), random),
                anyOf(tr("Otter Heron Badger Fox Hare Wren Lynx Newt Stoat Finch Mole Owl"), random));
    }

    private static String anyOf(String words, RandomGenerator random) {
        String[] all = words.split(" ", -1);
        return all[random.nextInt(all.length)];
    }

    /** Appends a number to a name, and shortens the name if the result would be too long. */
    static String numbered(String name, int number) {
        String suffix = " " + number;
        int kept = Math.min(name.codePointCount(0, name.length()), UntrustedText.MAX_NAME_LENGTH - suffix.length());
        return name.substring(0, name.offsetByCodePoints(0, kept)).strip() + suffix;
    }
}
