package dev.ninegrid.fx.workbench;

import java.util.Locale;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** The workbench's tools, in the order in which they are docked. Settings store their names. */
public enum Tool {
    ASK("Ask", "Ask why", KeyCode.F8),
    INSPECTOR("Inspect", "Inspector", null),
    ZONE("Zone", "Whole zone", null),
    SERVER("Server", "Server frames", null),
    FRAMES("Frames", "Frame list", null),
    CONTROL("Control", "Control", null),
    RECORD("Record", "Recording", null),
    AOI("AOI", "Area of interest", KeyCode.F2),
    FRAME_QUEUE("Queue", "Frame queue", KeyCode.F3),
    NAVMESH("Navmesh", "Navmesh", KeyCode.F4),
    NETWORK("Network", "Network", KeyCode.F5),
    SIMULATOR("Simulator", "Network simulator", KeyCode.F6),
    COMPARE("Compare", "Compare sync modes", KeyCode.F7);

    private final String chip;
    private final String title;
    private final @Nullable KeyCode key;

    Tool(String chip, String title, @Nullable KeyCode key) {
        this.chip = chip;
        this.title = title;
        this.key = key;
    }

    String chip() {
        return chip;
    }

    public String title() {
        return title;
    }

    public Optional<KeyCode> key() {
        return Optional.ofNullable(key);
    }

    String storedName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean needsServer() {
        return this == CONTROL || this == SIMULATOR || this == COMPARE;
    }
}
