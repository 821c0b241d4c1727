package dev.ninegrid.fx.workbench.tool;

import static dev.ninegrid.fx.language.UiText.later;
import static dev.ninegrid.fx.language.UiText.tr;

import java.util.Locale;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** The workbench's tools, in the order in which they are docked. Settings store their names. */
public enum WorkbenchTool {
    ASK(
            later("Ask"),
            later("Ask why"),
            later("Answers questions about clicks, jumps, visibility and desyncs, from the last two minutes of play."),
            KeyCode.F8),
    VALUES(
            later("Values"),
            later("Why is this value what it is?"),
            later("Pick an attribute or an item to see its recent changes, and the handler that made each."),
            null),
    INSPECTOR(
            later("Inspect"),
            later("Inspector"),
            later("Shows the state of the unit that you select, and the commands that it received."),
            null),
    ZONE(
            later("Zone"),
            later("Whole zone"),
            later("Shows every unit in the zone, also beyond your view, and the load on each cell."),
            null),
    SERVER(
            later("Server"),
            later("Server frames"),
            later("Shows where the server's time goes in each frame, and how well each client keeps up."),
            null),
    FRAMES(
            later("Frames"),
            later("Frame list"),
            later("Lists the frames that your client has played, and decodes the commands in each."),
            null),
    CONTROL(
            later("Control"),
            later("Control"),
            later("Pauses, slows or restarts the zone for everyone in it, adds bots, and moves or disconnects a unit."),
            null),
    RECORD(
            later("Record"),
            later("Recording"),
            later("Saves your view or the whole zone to a file that you can replay frame by frame."),
            null),
    AOI(
            later("AOI"),
            later("Area of interest"),
            later(
                    "The server divides the map into cells, and sends you only the units in your cell and the eight around it."),
            KeyCode.F2),
    FRAME_QUEUE(
            later("Queue"),
            later("Frame queue"),
            later(
                    "The server sends 25 frames of commands a second, which wait here so that your client can play them at an even pace."),
            KeyCode.F3),
    NAVMESH(
            later("Navmesh"),
            later("Navmesh"),
            later("Shows the polygons that units can walk on, and how your last path was found across them."),
            KeyCode.F4),
    NETWORK(
            later("Network"),
            later("Network"),
            later("Shows your connection's delay, loss and traffic, and when the server corrected your prediction."),
            KeyCode.F5),
    SIMULATOR(
            later("Simulator"),
            later("Network simulator"),
            later("Makes your own connection worse on purpose, to show how the game plays on a bad network."),
            KeyCode.F6),
    COMPARE(
            later("Compare"),
            later("Compare sync modes"),
            later("Shows the same scene in both sync modes, with the traffic, error and delay of each."),
            KeyCode.F7);

    private final String shortTitle;
    private final String title;
    private final String summary;
    private final @Nullable KeyCode key;

    WorkbenchTool(String shortTitle, String title, String summary, @Nullable KeyCode key) {
        this.shortTitle = shortTitle;
        this.title = title;
        this.summary = summary;
        this.key = key;
    }

    String shortTitle() {
        return tr(shortTitle);
    }

    public String title() {
        return tr(title);
    }

    /** One sentence that says what the tool shows. */
    public String summary() {
        return tr(summary);
    }

    public Optional<KeyCode> key() {
        return Optional.ofNullable(key);
    }

    public String storedName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean needsServer() {
        return this == VALUES || this == CONTROL || this == SIMULATOR || this == COMPARE;
    }
}
