package dev.ninegrid.fx.workbench;

import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.AccessibleRole;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Text in which each "frame N" is a link. */
final class Sentence extends TextFlow {
    private static final Pattern FRAME = Pattern.compile("\\b[Ff]rame (\\d{1,18})\\b");

    private final LongConsumer onFrame;
    private String shown = "";

    Sentence(String id, LongConsumer onFrame) {
        this.onFrame = onFrame;
        setId(id);
        getStyleClass().add("sentence");
    }

    void show(String text) {
        if (text.equals(shown)) {
            return;
        }
        shown = text;
        getChildren().clear();
        int end = 0;
        for (Matcher frame = FRAME.matcher(text); frame.find(); end = frame.end()) {
            long number = Long.parseLong(frame.group(1));
            var link = new Text(frame.group().replace(' ', '\u00a0'));
            link.getStyleClass().add("link");
            link.setAccessibleRole(AccessibleRole.HYPERLINK);
            link.setPickOnBounds(true);
            link.setOnMouseClicked(click -> onFrame.accept(number));
            getChildren().addAll(new Text(text.substring(end, frame.start())), link);
        }
        getChildren().add(new Text(text.substring(end)));
    }
}
