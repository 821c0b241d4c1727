package dev.ninegrid.fx.workbench.inspect;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire.History;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.FrameRate;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows one change: the old and the new value, when it happened, what caused it, and where in the game's code. */
final class ValueChangeRow extends VBox {
    private static final Pattern INTEGER = Pattern.compile("-?\\d{1,10}");

    private final Label what = WorkbenchControls.note("what", "");
    private final Hyperlink frameLink = new Hyperlink();
    private final Label age = WorkbenchControls.caption("");
    private final Label cause = WorkbenchControls.note("cause", "");
    private final Label code = WorkbenchControls.note("code", "");
    private long frame;

    ValueChangeRow(LongConsumer showFrame) {
        getStyleClass().addAll("value-change", "frame-links");
        frameLink.getStyleClass().add("link");
        frameLink.setMinWidth(USE_PREF_SIZE);
        frameLink.setOnAction(followed -> showFrame.accept(frame));
        getChildren().addAll(line(what, frameLink), line(cause, age), code);
    }

    private static HBox line(Region left, Node right) {
        left.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(left, Priority.ALWAYS);
        var line = new HBox(8, left, right);
        line.setAlignment(Pos.TOP_LEFT);
        return line;
    }

    void show(History.Change change, long now) {
        frame = change.getFrame();
        what.setText(UntrustedText.clean(describe(change)));
        frameLink.setText(tr("frame %d", frame));
        long seconds = Math.max(0, now - frame) / FrameRate.PER_SECOND;
        age.setText(seconds < 120 ? tr("%d s ago", seconds) : tr("%d min ago", seconds / 60));
        cause.setText(tr(UserMessageCodec.decode(change.getCause(), change.getKeyedCause())));
        code.setText(UntrustedText.clean(placeInCode(change)));
    }

    private static String describe(History.Change change) {
        String before = change.getBefore();
        String after = change.getAfter();
        return switch (change.getKey().getKind()) {
            case EXISTENCE -> Boolean.parseBoolean(after) ? tr("appeared") : tr("removed from the zone");
            case POSITION -> tr("teleported %s → %s", before, after);
            default ->
                ValueChooser.nameOf(change.getKey())
                        + (before.isEmpty()
                                ? " = " + after
                                : ": " + before + " → " + after + difference(before, after));
        };
    }

    private static String difference(String before, String after) {
        return INTEGER.matcher(before).matches() && INTEGER.matcher(after).matches()
                ? String.format(Locale.ROOT, " (%+d)", Long.parseLong(after) - Long.parseLong(before))
                : "";
    }

    private static String placeInCode(History.Change change) {
        if (change.getHandlerSite().isEmpty()) {
            return tr("done by the engine, not by a handler");
        }
        return change.getLine().isEmpty() || change.getLine().equals(change.getHandlerSite())
                ? tr("handler at %s", change.getHandlerSite())
                : tr("%s, handler at %s", change.getLine(), change.getHandlerSite());
    }
}
