package dev.ninegrid.fx.workbench.widget;

import dev.ninegrid.fx.widget.UiControls;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.control.Hyperlink;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Text in which each "frame N", in English or Chinese, is a link. */
public final class FrameLinkText extends TextFlow {
    private static final Pattern FRAME = Pattern.compile("\\b[Ff]rame (\\d{1,18})\\b|第 (\\d{1,18}) 帧");

    private final LongConsumer onFrame;
    private String shown = "";

    public FrameLinkText(String id, LongConsumer onFrame) {
        this.onFrame = onFrame;
        setId(id);
        getStyleClass().add("frame-links");
    }

    /** The text is not replaced while one of its links has the focus. */
    public void show(String text) {
        if (text.equals(shown) || UiControls.containsFocusOwner(this)) {
            return;
        }
        shown = text;
        getChildren().clear();
        int end = 0;
        for (Matcher frame = FRAME.matcher(text); frame.find(); end = frame.end()) {
            long number = Long.parseLong(Objects.requireNonNullElse(frame.group(1), frame.group(2)));
            var link = new Hyperlink(frame.group());
            link.getStyleClass().add("link");
            link.setOnAction(followed -> onFrame.accept(number));
            getChildren().addAll(new Text(text.substring(end, frame.start())), link);
        }
        getChildren().add(new Text(text.substring(end)));
    }
}
