package dev.ninegrid.fx.platform;

import com.sun.javafx.font.CompositeFontResource;
import com.sun.javafx.font.PGFont;
import com.sun.javafx.scene.text.FontHelper;
import dev.ninegrid.fx.language.Language;
import java.util.List;
import java.util.Optional;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;

/** Works around two gaps in JavaFX 21's use of a Linux desktop's fonts. There is no public API for either. */
public final class SystemFonts {
    private static final boolean ON_LINUX = System.getProperty("os.name").equals("Linux");
    private static final String CJK_FAMILY = "Noto Sans CJK SC";
    private static final int SLOT_SHIFT = 24;

    private SystemFonts() {}

    /** JavaFX before 23 leaves CFF fonts out of its fallbacks (JDK-8322251), and the usual CJK font is one. */
    public static void addCjkFallback() {
        for (FontWeight weight : List.of(FontWeight.NORMAL, FontWeight.BOLD)) {
            if (ON_LINUX && resourceOf(Font.font(null, weight, 0)) instanceof CompositeFontResource system) {
                Font cjk = Font.font(CJK_FAMILY, weight, 0);
                if (cjk.getFamily().equals(CJK_FAMILY)) {
                    system.getSlotForFont(cjk.getName());
                }
            }
        }
    }

    /** A warning, in English, if no installed font can show the interface's language. */
    public static Optional<String> problem() {
        return Language.current() == Language.SIMPLIFIED_CHINESE
                        && !canDraw(Language.SIMPLIFIED_CHINESE.title().codePointAt(0))
                ? Optional.of(
                        "No font here has Chinese. Install one, such as fonts-noto-cjk, or choose English in Settings, the start screen's top right button.")
                : Optional.empty();
    }

    /** On Linux, JavaFX draws a glyph of the bitmap emoji font as a blank. */
    public static boolean canDraw(int codePoint) {
        if (ON_LINUX && resourceOf(Font.getDefault()) instanceof CompositeFontResource system) {
            int glyph = system.getGlyphMapper().charToGlyph(codePoint);
            return glyph != 0
                    && !system.getSlotResource(glyph >>> SLOT_SHIFT)
                            .getFamilyName()
                            .contains("Color Emoji");
        }
        return true;
    }

    private static Object resourceOf(Font font) {
        return ((PGFont) FontHelper.getNativeFont(font)).getFontResource();
    }
}
