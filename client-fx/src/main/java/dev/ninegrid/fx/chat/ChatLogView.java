package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;

import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * Shows a tab's lines, and creates nodes only for those on screen. It lays them out from the bottom edge up, so that
 * adding new lines or dropping old ones does not move what the player has scrolled back to.
 */
final class ChatLogView extends Region {
    private static final double BAR_WIDTH = 8;
    private static final int MAX_IDLE_LINES_SEARCHED = 40;

    private final ChatLineView.LinkActions links;
    private final Pane rows = new Pane();
    private final Rectangle clip = new Rectangle();
    private final ScrollBar bar = new ScrollBar();
    private final Button newest = new Button();
    private final NavigableMap<Long, ChatLineView> shown = new TreeMap<>();
    private Scrollback lines = new Scrollback();
    private boolean withChannels;
    private boolean movingBar;
    private boolean idle;
    private TextSelection selection = TextSelection.NONE;

    ChatLogView(ChatLineView.LinkActions links) {
        this.links = links;
        setId("chat-log");
        rows.getStyleClass().add("lines");
        rows.setClip(clip);
        rows.setPickOnBounds(false);
        bar.setOrientation(Orientation.VERTICAL);
        bar.setFocusTraversable(false);
        bar.valueProperty().addListener((property, before, now) -> {
            if (!movingBar) {
                scrollTo(new Scrollback.ScrollPosition(lines.first() + Math.round(now.doubleValue()), 0));
            }
        });
        newest.setId("chat-newest");

        newest.setOnAction(pressed -> scrollTo(null));
        getChildren().addAll(rows, bar, newest);
        getChildren().forEach(child -> child.setManaged(false));
        setOnScroll(wheel -> scrollBy(wheel.getDeltaY()));
    }

    void show(Scrollback wanted, boolean channelsNamed) {
        if (!wanted.equals(lines)) {
            lines = wanted;
            withChannels = channelsNamed;
            selection = TextSelection.NONE;
            shown.clear();
            rows.getChildren().clear();
        }
        requestLayout();
    }

    /** An idle log shows only the lines that have not faded yet, and only its links catch the pointer. */
    void setIdle(boolean on) {
        idle = on;
        setPickOnBounds(!on);
        shown.clear();
        rows.getChildren().clear();
        requestLayout();
    }

    /** Call in each render pass. */
    void fadeLines() {
        if (idle) {
            long now = System.nanoTime();
            shown.forEach((index, view) -> {
                view.setOpacity(index < lines.first() ? 0 : lines.get(index).opacityAt(now));
                if (view.getOpacity() == 0) {
                    requestLayout();
                }
            });
        }
    }

    /** Null scrolls to the newest line, and keeps following new lines. */
    void scrollTo(Scrollback.@Nullable ScrollPosition mark) {
        lines.mark = mark;
        requestLayout();
    }

    /** Positive values scroll up. */
    void scrollBy(double pixels) {
        Scrollback.ScrollPosition mark = mark();
        scrollTo(new Scrollback.ScrollPosition(mark.index(), mark.hidden() + pixels));
    }

    void turnPage(int up) {
        scrollBy(up * getHeight() * 0.85);
    }

    private Scrollback.ScrollPosition mark() {
        return lines.mark == null ? new Scrollback.ScrollPosition(lines.last(), 0) : lines.mark;
    }

    @Override
    protected void layoutChildren() {
        rows.resize(getWidth() - BAR_WIDTH, getHeight());
        clip.setWidth(rows.getWidth());
        clip.setHeight(rows.getHeight());
        bar.resizeRelocate(rows.getWidth(), 0, BAR_WIDTH, getHeight());
        if (idle) {
            placeRecent();
            return;
        }
        if (lines.last() >= lines.first() && getWidth() > 0) {
            double gapAbove = place(normalized(mark()));
            if (gapAbove > 0 && lines.mark != null) {
                place(normalized(new Scrollback.ScrollPosition(lines.mark.index(), lines.mark.hidden() - gapAbove)));
            }
        }
        showPosition();
    }

    private void placeRecent() {
        long now = System.nanoTime();
        long oldest = Math.max(lines.first(), lines.last() - MAX_IDLE_LINES_SEARCHED);
        var placed = new HashSet<Long>();
        double top = getHeight();
        for (long index = lines.last(); index >= oldest && top > 0; index--) {
            if (lines.get(index).opacityAt(now) > 0) {
                top -= heightOf(index);
                if (top >= 0 || placed.isEmpty()) {
                    viewOf(index).relocate(0, top);
                    placed.add(index);
                }
            }
        }
        shown.keySet().retainAll(placed);
        dropRowsNotShown();
        bar.setVisible(false);
        newest.setVisible(false);
    }

    /** Expresses a position relative to the line that crosses the bottom edge, and clamps it to the existing lines. */
    private Scrollback.ScrollPosition normalized(Scrollback.ScrollPosition mark) {
        long index = Math.min(lines.last(), Math.max(lines.first(), mark.index()));
        double hidden = mark.hidden();
        while (index > lines.first() && hidden >= heightOf(index)) {
            hidden -= heightOf(index--);
        }
        while (index < lines.last() && hidden < 0) {
            hidden += heightOf(++index);
        }
        lines.mark = index == lines.last() && hidden <= 0 ? null : new Scrollback.ScrollPosition(index, hidden);
        return mark();
    }

    /** Lays out the visible lines. Returns the unused height above the first line. */
    private double place(Scrollback.ScrollPosition bottom) {
        double top = getHeight() + snapPositionY(bottom.hidden());
        long index = bottom.index();
        for (; index >= lines.first() && top > 0; index--) {
            top -= heightOf(index);
            ChatLineView view = viewOf(index);
            view.relocate(0, top);
            view.highlight(selection.from(index, view.length()), selection.to(index, view.length()));
        }
        shown.headMap(index, true).clear();
        shown.tailMap(bottom.index(), false).clear();
        dropRowsNotShown();
        return top;
    }

    private void dropRowsNotShown() {
        if (!rows.getChildren().equals(List.copyOf(shown.values()))) {
            rows.getChildren().retainAll(shown.values());
            shown.values().forEach(Node::toFront);
        }
    }

    private double heightOf(long index) {
        return viewOf(index).fit(rows.getWidth());
    }

    private ChatLineView viewOf(long index) {
        return shown.computeIfAbsent(index, none -> {
            ChatLineView view = newView(index);
            view.setPickOnBounds(!idle);
            rows.getChildren().add(view);
            return view;
        });
    }

    private ChatLineView newView(long index) {
        return new ChatLineView(lines.get(index), withChannels, links);
    }

    private void showPosition() {
        long below = lines.last() - mark().index();
        boolean atTop = shown.isEmpty()
                || (shown.firstKey() == lines.first()
                        && shown.firstEntry().getValue().getLayoutY() >= 0);
        movingBar = true;
        bar.setVisible(!atTop || lines.mark != null);
        bar.setMax(Math.max(1, (int) (lines.last() - lines.first())));
        bar.setVisibleAmount(bar.getMax() * shown.size() / (bar.getMax() + 2));
        bar.setBlockIncrement(Math.max(1, shown.size() - 1));
        bar.setValue(atTop ? 0 : (int) (mark().index() - lines.first()));
        movingBar = false;
        newest.setVisible(below > 0);
        newest.setText(tr("↓ %,d more", below));
        newest.autosize();
        newest.relocate(rows.getWidth() - newest.getWidth() - 2, getHeight() - newest.getHeight());
    }

    TextSelection selection() {
        return selection;
    }

    void select(TextSelection wanted) {
        selection = wanted;
        requestLayout();
    }

    /**
     * Moves the selection by a number of lines and scrolls to it. With no selection, selects the lowest visible line.
     */
    void pickLine(int step) {
        if (lines.last() < lines.first()) {
            return;
        }
        long wanted = selection.isEmpty() ? mark().index() : selection.head().line() + step;
        long index = Math.max(lines.first(), Math.min(lines.last(), wanted));
        if (shown.isEmpty() || index <= shown.firstKey() || index >= shown.lastKey()) {
            scrollTo(new Scrollback.ScrollPosition(index, 0));
        }
        select(TextSelection.ofLine(index));
    }

    /** The screen position for the selected line's context menu. */
    Point2D underPickedLine() {
        ChatLineView view = shown.get(selection.head().line());
        return view == null ? localToScreen(0, 0) : view.localToScreen(0, view.getHeight());
    }

    Optional<ChatEntry> pickedLine() {
        long index = selection.head().line();
        return selection.isEmpty() || index < lines.first() ? Optional.empty() : Optional.of(lines.get(index));
    }

    /** The text position at a point in the scene, or the nearest one if the point is above or below all lines. */
    Optional<TextSelection.TextPosition> positionAt(Point2D inScene) {
        double y = rows.sceneToLocal(inScene).getY();
        return shown.entrySet().stream()
                .filter(row -> y < row.getValue().getLayoutY() + row.getValue().getHeight()
                        || row.getKey().equals(shown.lastKey()))
                .findFirst()
                .map(row -> new TextSelection.TextPosition(
                        row.getKey(), row.getValue().offsetAt(inScene)));
    }

    /** If several lines are selected, each is prefixed with its time. */
    String selectedText() {
        long first = Math.max(lines.first(), selection.start().line());
        long last = selection.end().line();
        return LongStream.rangeClosed(first, last)
                .mapToObj(index -> {
                    ChatLineView view = newView(index);
                    return (first == last
                                    ? ""
                                    : ChatLineView.timeOf(lines.get(index).line()) + " ")
                            + view.text(selection.from(index, view.length()), selection.to(index, view.length()));
                })
                .collect(Collectors.joining("\n"));
    }
}
