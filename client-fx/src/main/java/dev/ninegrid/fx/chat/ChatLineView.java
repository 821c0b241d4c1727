package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.fx.widget.TextRunSplitter;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.text.UntrustedText;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.shape.Path;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** One line of the chat log. The time has its own column, so that wrapped text cannot imitate another line. */
final class ChatLineView extends HBox {
    private static final int NAME_COLOURS = 6;
    private static final int MAX_CHARACTERS = 4_000;

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);

    private final TextFlow flow = new TextFlow();
    private final Region backdrop = new Region();
    private final Path highlight = new Path();
    private final List<TextRunSplitter.TextRun> pieces = new ArrayList<>();
    private int length;

    /** What the parts of a line do when they are clicked. */
    interface LinkActions {
        ContextMenu menuFor(String name);

        void place(ChatLine.PlaceLink place);

        void invitation(ChatCommand accept);
    }

    ChatLineView(ChatEntry entry, boolean withChannel, LinkActions links) {
        ChatLine line = entry.line();
        getStyleClass().addAll("line", ChatTabs.styleOf(line.channel()));
        if (line.mentionsMe()) {
            getStyleClass().add("mention");
        }
        if (entry.warning()) {
            getStyleClass().add("warned");
        }
        if (line.earlier()) {
            getStyleClass().add("earlier");
        }
        highlight.getStyleClass().add("highlight");
        highlight.setManaged(false);
        flow.getChildren().add(highlight);
        if (!line.to().isEmpty()) {
            add(line.own() ? tr("To ") : tr("From "), "tag");
        } else if (withChannel && !line.channel().equals(ChannelNames.SYSTEM)) {
            add(ChatTabs.titleOf(line.channel()) + " ", "tag");
        }
        if (!line.isNotice()) {
            addName(line, links);
        }
        line.parts()
                .forEach(part ->
                        add(part, entry.warning() ? "warning" : line.isNotice() ? "notice-text" : "words", links));
        LocalLink link = entry.link();
        if (link != null) {
            // On a row of its own, so that it is easy to find after a long path.
            add("\n", "words");
            onClick(add(link.text(), "link", "local"), click -> link.action().run());
        }
        var time = new Label(timeOf(line));
        time.getStyleClass().add("time");
        setHgrow(flow, Priority.ALWAYS);
        flow.setMinWidth(0);
        flow.setPrefWidth(0);
        // Only links and the line's own bounds catch the pointer, so that an idle chat can let other clicks through.
        backdrop.getStyleClass().add("backdrop");
        backdrop.setManaged(false);
        backdrop.setMouseTransparent(true);
        time.setMouseTransparent(true);
        flow.setPickOnBounds(false);
        getChildren().addAll(backdrop, time, flow);
        setManaged(false);
        setAccessibleText(text(0, length));
    }

    static String timeOf(ChatLine line) {
        ZonedDateTime when = line.time().atZone(ZoneId.systemDefault());
        return (line.time().isBefore(Instant.now().minus(Duration.ofDays(1)))
                        ? DateTimeFormatter.ofPattern(trAs("date pattern", "d MMM"), Locale.ENGLISH)
                        : TIME)
                .format(when);
    }

    /** The sender, or the recipient if the line is the player's own whisper. */
    static Optional<String> otherPlayerIn(ChatLine line) {
        return Optional.of(line.own() ? line.to() : line.from()).filter(name -> !name.isEmpty());
    }

    private void addName(ChatLine line, LinkActions links) {
        boolean isSelf = otherPlayerIn(line).isEmpty();
        String name = otherPlayerIn(line).orElse(line.from());
        List<Text> shown =
                add(name, "name", isSelf ? "name-own" : "name-" + Math.floorMod(name.hashCode(), NAME_COLOURS));
        if (!isSelf) {
            onClick(
                    shown,
                    click -> links.menuFor(name).show(getScene().getWindow(), click.getScreenX(), click.getScreenY()));
            shown.forEach(run -> run.setOnContextMenuRequested(request -> {
                request.consume();
                links.menuFor(name).show(getScene().getWindow(), request.getScreenX(), request.getScreenY());
            }));
        }
        add(": ", "words");
    }

    private void add(ChatLine.Part part, String wordsStyle, LinkActions links) {
        if (part instanceof ChatLine.ItemLink item) {
            addTooltip(add(item.text(), "item"), item.text() + "\n" + item.description());
        } else if (part instanceof ChatLine.PlaceLink place) {
            List<Text> link = add(place.text(), "link", "place");
            addTooltip(link, tr("A place in %s. Click to walk there.", place.mapTitle()));
            onClick(link, click -> links.place(place));
        } else if (part instanceof ChatLine.Invitation invitation) {
            onClick(add(tr("Accept"), "link", "invitation"), click -> links.invitation(invitation.accept()));
            add(tr(", or type %s", invitation.text()), wordsStyle);
        } else {
            add(part.text(), wordsStyle);
        }
    }

    private List<Text> add(String words, String... styles) {
        int room = Math.max(0, MAX_CHARACTERS - length);
        var runs = new ArrayList<Text>();
        for (TextRunSplitter.TextRun piece :
                TextRunSplitter.split(words.length() > room ? words.substring(0, room) + "\u2026" : words)) {
            var run = new Text(piece.shown());
            run.getStyleClass().addAll(styles);
            run.setMouseTransparent(true);
            runs.add(run);
            pieces.add(piece);
            length += piece.shown().length();
        }
        flow.getChildren().addAll(runs);
        return runs;
    }

    private static void onClick(List<Text> link, Consumer<MouseEvent> action) {
        for (Text run : link) {
            run.setCursor(Cursor.HAND);
            run.setMouseTransparent(false);
            run.setOnMouseClicked(click -> {
                if (click.getButton() == MouseButton.PRIMARY && click.isStillSincePress()) {
                    action.accept(click);
                }
            });
        }
    }

    /** Creates the tooltip on first hover, because most links are never hovered and each tooltip is a window. */
    private static void addTooltip(List<Text> link, String explanation) {
        link.forEach(run -> run.setMouseTransparent(false));
        link.forEach(run -> run.setOnMouseEntered(entered -> {
            run.setOnMouseEntered(null);
            var tooltip = new Tooltip(explanation);
            tooltip.getStyleClass().add("chat-tip");
            tooltip.setShowDelay(javafx.util.Duration.millis(150));
            tooltip.setShowDuration(javafx.util.Duration.INDEFINITE);
            Tooltip.install(run, tooltip);
        }));
    }

    /** Resizes the line to a width, and returns the height that its text needs. The line must be in a scene. */
    double fit(double width) {
        if (getWidth() != width) {
            applyCss();
            double wordsWidth = width
                    - snappedLeftInset()
                    - snappedRightInset()
                    - getSpacing()
                    - getChildren().get(1).prefWidth(-1);
            resize(width, snapSizeY(flow.prefHeight(wordsWidth)) + snappedTopInset() + snappedBottomInset());
            backdrop.resize(width, getHeight());
            layout();
        }
        return getHeight();
    }

    /** The length of the displayed text, without the time. */
    int length() {
        return length;
    }

    /** The original text between two offsets into the displayed text. */
    String text(int from, int to) {
        var text = new StringBuilder();
        int start = 0;
        for (TextRunSplitter.TextRun piece : pieces) {
            int end = start + piece.shown().length();
            if (start < to && end >= from + Math.min(1, end - start)) {
                text.append(
                        piece.shown().equals(piece.original())
                                ? piece.original().substring(Math.max(from, start) - start, Math.min(to, end) - start)
                                : piece.original());
            }
            start = end;
        }
        return UntrustedText.printable(text.toString());
    }

    int offsetAt(Point2D inScene) {
        return Math.min(length, flow.hitTest(flow.sceneToLocal(inScene)).getInsertionIndex());
    }

    void highlight(int from, int to) {
        if (from < to) {
            highlight.getElements().setAll(flow.rangeShape(from, to));
        } else {
            highlight.getElements().clear();
        }
    }
}
