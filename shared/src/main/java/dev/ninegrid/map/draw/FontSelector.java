package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.StyledText;
import java.awt.Font;
import java.awt.GraphicsEnvironment;
import java.awt.font.TextAttribute;
import java.text.AttributedString;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Chooses an installed font for each character of a text. */
final class FontSelector {
    private final List<Font> installed;
    private final Map<String, String> familiesByKey = new HashMap<>();
    private final Map<Integer, Optional<Font>> fallbacks = new HashMap<>();

    private FontSelector(String[] families) {
        installed = Arrays.stream(families)
                .map(family -> new Font(family, Font.PLAIN, 1))
                .toList();
        for (String family : families) {
            familiesByKey.put(MapText.key(family), family);
        }
        familiesByKey.put("monospace", Font.MONOSPACED);
    }

    /** Starts Java2D's font system. Empty, with a line in the log, on a machine that has no fonts. */
    static Optional<FontSelector> load() {
        try {
            return Optional.of(new FontSelector(
                    GraphicsEnvironment.getLocalGraphicsEnvironment().getAvailableFontFamilyNames(Locale.ROOT)));
        } catch (RuntimeException
                | InternalError
                | LinkageError e) { // Which one depends on the JDK and on what is missing.
            LoggerFactory.getLogger(FontSelector.class)
                    .warn(
                            "The map's text is not drawn, as Java finds no fonts here. Install fontconfig and a font, such as fonts-dejavu-core.");
            return Optional.empty();
        }
    }

    /** The paragraph must not be empty. */
    AttributedString style(String paragraph, StyledText text) {
        Font chosen = font(familiesByKey.getOrDefault(MapText.key(text.family()), Font.SANS_SERIF), text);
        var styled = new AttributedString(paragraph);
        styled.addAttribute(TextAttribute.FONT, chosen);
        styled.addAttribute(TextAttribute.RUN_DIRECTION, TextAttribute.RUN_DIRECTION_LTR);
        if (text.underline()) {
            styled.addAttribute(TextAttribute.UNDERLINE, TextAttribute.UNDERLINE_ON);
        }
        if (text.strikeout()) {
            styled.addAttribute(TextAttribute.STRIKETHROUGH, TextAttribute.STRIKETHROUGH_ON);
        }
        Font current = chosen;
        int runStart = 0;
        for (int i = 0; i < paragraph.length(); i = paragraph.offsetByCodePoints(i, 1)) {
            int character = paragraph.codePointAt(i);
            Font needed = chosen.canDisplay(character)
                    ? chosen
                    : fallback(character)
                            .map(other -> font(other.getName(), text))
                            .orElse(chosen);
            if (!needed.equals(current)) {
                if (i > runStart) {
                    styled.addAttribute(TextAttribute.FONT, current, runStart, i);
                }
                current = needed;
                runStart = i;
            }
        }
        styled.addAttribute(TextAttribute.FONT, current, runStart, paragraph.length());
        return styled;
    }

    /** Java2D has fallbacks only for its logical fonts, and those cover only some of the installed ones. */
    private Optional<Font> fallback(int character) {
        return fallbacks.computeIfAbsent(
                character,
                unused -> Optional.of(new Font(Font.SANS_SERIF, Font.PLAIN, 1))
                        .filter(logical -> logical.canDisplay(character))
                        .or(() -> installed.stream()
                                .filter(font -> font.canDisplay(character))
                                .findFirst()));
    }

    private static Font font(String family, StyledText text) {
        int style = (text.bold() ? Font.BOLD : Font.PLAIN) | (text.italic() ? Font.ITALIC : Font.PLAIN);
        var font = new Font(family, style, text.pixelSize());
        return text.kerning() ? font.deriveFont(Map.of(TextAttribute.KERNING, TextAttribute.KERNING_ON)) : font;
    }
}
