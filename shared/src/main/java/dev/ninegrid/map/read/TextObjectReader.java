package dev.ninegrid.map.read;

import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.StyledText;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the text element of an object or a template. */
final class TextObjectReader {
    private static final int BLACK = 0xFF00_0000;
    private static final int DEFAULT_PIXEL_SIZE = 16;
    private static final Pattern LINE_END = Pattern.compile("\\R");

    /** JSON can contain these characters, but they have no glyph, and are not allowed in the XML that clients get. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\n\\t]]");

    private TextObjectReader() {}

    static StyledText read(TmxElement node) {
        String content = node.text.toString();
        if (content.length() > StyledText.MAX_LENGTH) {
            throw node.error("the text has more than " + MapText.count(StyledText.MAX_LENGTH)
                    + " characters, which is the limit. Split it into several text objects.");
        }
        // Qt gives -1 for a font whose size was set in points.
        int pixelSize = node.integer("pixelsize", -1, StyledText.MAX_PIXEL_SIZE, DEFAULT_PIXEL_SIZE);
        return new StyledText(
                printable(content),
                node.has("fontfamily") ? printable(node.string("fontfamily")).strip() : "sans-serif",
                pixelSize > 0 ? pixelSize : DEFAULT_PIXEL_SIZE,
                node.colour("color", BLACK),
                node.flag("wrap", false),
                node.flag("bold", false),
                node.flag("italic", false),
                node.flag("underline", false),
                node.flag("strikeout", false),
                node.flag("kerning", true),
                StyledText.Horizontal.valueOf(node.word("halign", "left", "center", "right", "justify")
                        .toUpperCase(Locale.ROOT)),
                StyledText.Vertical.valueOf(
                        node.word("valign", "top", "center", "bottom").toUpperCase(Locale.ROOT)));
    }

    private static String printable(String text) {
        return UNPRINTABLE.matcher(LINE_END.matcher(text).replaceAll("\n")).replaceAll("");
    }
}
