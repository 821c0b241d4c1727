package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.widget.TextRunSplitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Shows each speaker's last line in a bubble over their head for a few seconds. */
final class SpeechBubbleLayer extends Pane {
    private static final int MAX_BUBBLES = 24;
    private static final double MAX_WIDTH = 220;
    private static final Pattern BEGINNING = Pattern.compile("(\\X{100}).{2,}");
    private static final double FADE_SECONDS = 0.3;
    private static final double TAIL_INSET = 14;

    private record SpeechBubble(Region node, Region tail, long saidAtNanos, double seconds) {}

    private final Map<Integer, SpeechBubble> byUnit = new LinkedHashMap<>();

    SpeechBubbleLayer() {
        setMouseTransparent(true);
    }

    void say(int unitId, String text, long nanos) {
        remove(unitId);
        if (byUnit.size() == MAX_BUBBLES) {
            remove(byUnit.keySet().iterator().next());
        }
        Matcher tooLong = BEGINNING.matcher(text);
        var words = new TextFlow(TextRunSplitter.split(tooLong.matches() ? tooLong.group(1) + "\u2026" : text).stream()
                .map(piece -> new Text(piece.shown()))
                .toArray(Text[]::new));
        words.getStyleClass().add("bubble");
        words.setMaxWidth(MAX_WIDTH);
        var tail = new Region();
        tail.getStyleClass().add("bubble-tail");
        var node = new VBox(words, tail);
        node.setAlignment(Pos.BOTTOM_CENTER);
        node.setManaged(false);
        node.setVisible(false);
        getChildren().add(node);
        byUnit.put(unitId, new SpeechBubble(node, tail, nanos, Math.min(10, 4 + text.length() / 20.0)));
    }

    /** @param anchors gives the point above a unit in layout units, if the unit is on screen */
    void follow(IntFunction<Optional<Point2D>> anchors, RenderState state) {
        byUnit.entrySet().removeIf(entry -> {
            SpeechBubble bubble = entry.getValue();
            double secondsLeft = bubble.seconds() - state.secondsSince(bubble.saidAtNanos());
            if (secondsLeft <= 0) {
                getChildren().remove(bubble.node());
                return true;
            }
            Optional<Point2D> anchor = anchors.apply(entry.getKey());
            bubble.node().setVisible(anchor.isPresent());
            bubble.node().setOpacity(Math.min(1, secondsLeft / FADE_SECONDS));
            anchor.ifPresent(point -> place(bubble, point));
            return false;
        });
    }

    /** Keeps the bubble inside the window, with its tail still pointing at the speaker. */
    private void place(SpeechBubble bubble, Point2D tip) {
        Region node = bubble.node();
        if (node.getWidth() == 0) {
            node.applyCss();
            double width = snapSizeX(node.prefWidth(-1));
            node.resize(width, snapSizeY(node.prefHeight(width)));
        }
        double centred = tip.getX() - node.getWidth() / 2;
        double left = Math.max(0, Math.min(getWidth() - node.getWidth(), centred));
        double tailRoom = Math.max(0, node.getWidth() / 2 - TAIL_INSET);
        bubble.tail().setTranslateX(snapPositionX(Math.max(-tailRoom, Math.min(tailRoom, centred - left))));
        node.relocate(snapPositionX(left), snapPositionY(Math.max(0, tip.getY() - node.getHeight() - 1)));
    }

    void clear() {
        List.copyOf(byUnit.keySet()).forEach(this::remove);
    }

    private void remove(int unitId) {
        SpeechBubble bubble = byUnit.remove(unitId);
        if (bubble != null) {
            getChildren().remove(bubble.node());
        }
    }
}
