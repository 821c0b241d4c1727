package dev.ninegrid.protocol.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Bidi;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.SpoofChecker;
import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.text.UnicodeSetSpanner;
import com.ibm.icu.util.VersionInfo;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds names that a reader would take for each other, by the confusable skeletons of Unicode TS #39.
 *
 * <p>Looking alike is not transitive: "Ilsa" looks like "llsa", and "LISA" like "LlSA", but Ilsa and Lisa are two
 * names. So a name has a set of skeletons, and two names look alike if their sets overlap. Skeletons only decide which
 * new names are admitted. A player's identity is {@link UntrustedText#nameKey}, which does not change with ICU's
 * version.
 *
 * <p>The first call loads ICU. Any thread may call it.
 */
public final class ConfusableNames {
    /** Raise it whenever a change here gives any name other skeletons, so that the stored ones are computed again. */
    private static final int REVISION = 1;

    private static final SpoofChecker CHECKER = new SpoofChecker.Builder().build();
    private static final Normalizer2 NFKC = Normalizer2.getNFKCInstance();

    /**
     * Unicode has no property for the few graphic characters whose glyph is empty: the blank braille pattern, the
     * object replacement character, two blank hieroglyphs, the Khitan filler and the null notehead. The Hangul fillers
     * are ignorable letters, which many fonts draw as a gap.
     */
    private static final UnicodeSet GAPS = new UnicodeSet(
                    "[[[:White_Space:]-[\\u0020]] [[:Default_Ignorable_Code_Point:]&[:Letter:]]"
                            + " \\u2800 \\uFFFC \\U00013441 \\U00013442 \\U00016FE4 \\U0001D159]")
            .freeze();

    private static final UnicodeSet WITHOUT_GLYPH =
            new UnicodeSet("[[:Default_Ignorable_Code_Point:][:Other:]]").freeze();
    private static final UnicodeSet DECORATION = new UnicodeSet("[^[:Letter:][:Number:][:Mark:]]").freeze();

    /** Drawn in place of the letter's own dot. */
    private static final Pattern REDUNDANT_DOT = Pattern.compile("(?<=[ij])\\u0307");

    private static final Pattern SPACES = Pattern.compile(" +");

    /** A join asks about one name several times. Each name has one slot, by its hash code. */
    private static final AtomicReferenceArray<Skeletons> RECENT = new AtomicReferenceArray<>(1024);

    private static final int MAX_CACHED_LENGTH = 64;

    private record Skeletons(String name, Set<String> all) {}

    private ConfusableNames() {}

    /** Skeletons of different versions cannot be compared. */
    public static String version() {
        return REVISION + "/" + VersionInfo.ICU_VERSION;
    }

    /** The skeletons of the name as written, in capitals and in small letters. Empty if the name draws nothing. */
    public static Set<String> skeletons(String name) {
        if (name.length() > MAX_CACHED_LENGTH) {
            return computeSkeletons(name);
        }
        int slot = Math.floorMod(name.hashCode(), RECENT.length());
        Skeletons known = RECENT.get(slot);
        if (known == null || !known.name().equals(name)) {
            known = new Skeletons(name, computeSkeletons(name));
            RECENT.set(slot, known);
        }
        return known.all();
    }

    private static Set<String> computeSkeletons(String name) {
        // Direction marks draw nothing, but can reorder the letters around them.
        String shown = new Bidi(UntrustedText.clean(name), Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT)
                .writeReordered(Bidi.KEEP_BASE_COMBINING | Bidi.DO_MIRRORING);
        // The font decides whether an unusual gap looks like a space or like nothing.
        return Stream.of(replace(GAPS, shown, ""), replace(GAPS, shown, " "))
                .distinct()
                .map(reading -> replace(WITHOUT_GLYPH, reading, ""))
                .flatMap(ConfusableNames::spellings)
                .distinct()
                .map(ConfusableNames::skeleton)
                .filter(skeleton -> !skeleton.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    /**
     * The skeletons, and those without spaces, punctuation and symbols. "Bo." shares one with "Bo", and "Bo2" does not.
     */
    public static Set<String> looseSkeletons(String name) {
        return Stream.concat(skeletons(name).stream(), skeletons(replace(DECORATION, name, "")).stream())
                .flatMap(skeleton -> Stream.of(skeleton, replace(DECORATION, skeleton, "")))
                .filter(skeleton -> !skeleton.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    public static boolean match(String one, String other) {
        return !Collections.disjoint(skeletons(one), skeletons(other));
    }

    /**
     * The error message if a new player, guild or room cannot have the name. It is stricter than
     * {@link UntrustedText#nameProblem}.
     */
    public static Optional<UserMessage> newNameProblem(String name) {
        return UntrustedText.nameProblem(skeletons(name).isEmpty() ? "" : name);
    }

    private static Stream<String> spellings(String name) {
        String plain = NFKC.normalize(name);
        return Stream.of(
                name, plain, UCharacter.toUpperCase(Locale.ROOT, plain), UCharacter.toLowerCase(Locale.ROOT, plain));
    }

    private static String skeleton(String spelling) {
        String skeleton = REDUNDANT_DOT.matcher(CHECKER.getSkeleton(spelling)).replaceAll("");
        return SPACES.matcher(skeleton).replaceAll(" ").strip();
    }

    private static String replace(UnicodeSet characters, String text, String replacement) {
        return new UnicodeSetSpanner(characters).replaceFrom(text, replacement);
    }
}
