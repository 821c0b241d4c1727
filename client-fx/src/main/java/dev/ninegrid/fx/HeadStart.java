package dev.ninegrid.fx;

import com.sun.javafx.font.PrismFontFactory;
import java.util.List;

/** Opens fonts on another thread while JavaFX waits for the graphics driver. Its public API would wait too. */
final class HeadStart {
    private HeadStart() {}

    static void begin() {
        // Only there are fonts slow to find, and known to need nothing of the toolkit.
        if (System.getProperty("os.name").equals("Linux")) {
            var thread = new Thread(HeadStart::openFonts, "head-start");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void openFonts() {
        PrismFontFactory fonts = PrismFontFactory.getFontFactory();
        for (String family : List.of("System", "Noto Sans CJK SC")) {
            fonts.createFont(family, false, false, 1);
            fonts.createFont(family, true, false, 1);
        }
    }
}
