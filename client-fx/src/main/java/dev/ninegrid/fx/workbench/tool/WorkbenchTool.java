package dev.ninegrid.fx.workbench.tool;

import static dev.ninegrid.fx.language.UiText.later;
import static dev.ninegrid.fx.language.UiText.tr;

import java.util.Locale;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** The workbench's tools, in the order in which they are docked. Settings store their names. */
public enum WorkbenchTool {
    ASK(later("Ask"), later("Ask why"), KeyCode.F8),
    INSPECTOR(later("Inspect"), later("Inspector"), null),
    ZONE(later("Zone"), later("Whole zone"), null),
    SERVER(later("Server"), later("Server frames"), null),
    FRAMES(later("Frames"), later("Frame list"), null),
    CONTROL(later("Control"), later("Control"), null),
    RECORD(later("Record"), later("Recording"), null),
    AOI(later("AOI"), later("Area of interest"), KeyCode.F2),
    FRAME_QUEUE(later("Queue"), later("Frame queue"), KeyCode.F3),
    NAVMESH(later("Navmesh"), later("Navmesh"), KeyCode.F4),
    NETWORK(later("Network"), later("Network"), KeyCode.F5),
    SIMULATOR(later("Simulator"), later("Network simulator"), KeyCode.F6),
    COMPARE(later("Compare"), later("Compare sync modes"), KeyCode.F7);

    private final String shortTitle;
    private final String title;
    private final @Nullable KeyCode key;

    WorkbenchTool(String shortTitle, String title, @Nullable KeyCode key) {
        this.shortTitle = shortTitle;
        this.title = title;
        this.key = key;
    }

    String shortTitle() {
        return tr(shortTitle);
    }

    public String title() {
        return tr(title);
    }

    public Optional<KeyCode> key() {
        return Optional.ofNullable(key);
    }

    public String storedName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean needsServer() {
        return this == CONTROL || this == SIMULATOR || this == COMPARE;
    }
}
