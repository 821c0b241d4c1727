package dev.ninegrid.fx.platform;

import java.util.Map;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/** The system's clipboard. Only JavaFX's thread may call it. */
public final class SystemClipboard {
    private SystemClipboard() {}

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
