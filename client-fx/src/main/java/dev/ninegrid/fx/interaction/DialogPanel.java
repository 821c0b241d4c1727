package dev.ninegrid.fx.interaction;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.FittingScrollPane;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Unit;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows one of the game's dialogs: the speaker, the text, the text field and the options. */
final class DialogPanel extends VBox implements InteractionPanel {
    private static final int PORTRAIT_SIDE = 60;
    private static final double MAX_TEXT_HEIGHT = 220;
    private static final double MAX_OPTIONS_HEIGHT = 300;
    private static final double MIN_TEXT_HEIGHT = 60;
    private static final double MIN_OPTIONS_HEIGHT = 96;
    private static final double PAGE_FRACTION = 0.8;

    private final InteractionRequests requests;
    private final BiFunction<Unit, Integer, Optional<Image>> portraits;
    private final ImageView portrait = new ImageView();
    private final StackPane portraitFrame = new StackPane(portrait);
    private final Label title = label("dialog-title", "title");
    private final Label text = label("dialog-text", "speech");
    private final ScrollPane textScroll = scrolling(new VBox(text), MAX_TEXT_HEIGHT, MIN_TEXT_HEIGHT);
    private final Label fieldLabel = label("dialog-field-label", "muted");
    private final TextField field = new TextField();
    private final DialogOptionList options = new DialogOptionList(this::choose);
    private final ScrollPane optionScroll = scrolling(options, MAX_OPTIONS_HEIGHT, MIN_OPTIONS_HEIGHT);
    private final Label keyHint = label("dialog-keys", "muted", "small-print");
    private final Button close;
    private @Nullable DialogPrompt dialog;
    private boolean wantsFocus;
    private boolean wantsPortrait;

    /** @param portraits draws a unit in a square of that many pixels */
    DialogPanel(InteractionRequests requests, BiFunction<Unit, Integer, Optional<Image>> portraits) {
        this.requests = requests;
        this.portraits = portraits;
        setId("dialog");
        getStyleClass().add("game-dialog");
        getStylesheets()
                .add(Objects.requireNonNull(DialogPanel.class.getResource("dialog.css"))
                        .toExternalForm());
        portraitFrame.getStyleClass().add("portrait");
        portraitFrame.setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
        portraitFrame.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        var speech = new VBox(3, title, textScroll);
        HBox.setHgrow(speech, Priority.ALWAYS);
        field.setId("dialog-field");
        field.setTextFormatter(new TextFormatter<>(this::limitLength));
        close = UiControls.button("close-dialog", "", requests::dismiss);
        close.setMinWidth(USE_PREF_SIZE);
        keyHint.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(keyHint, Priority.ALWAYS);
        var footer = new HBox(keyHint, close);
        footer.getStyleClass().add("buttons");
        getChildren().addAll(new HBox(10, portraitFrame, speech), fieldLabel, field, optionScroll, footer);
    }

    private static Label label(String id, String... styles) {
        var label = new Label();
        label.setId(id);
        label.getStyleClass().addAll(styles);
        label.setWrapText(true);
        return label;
    }

    /** In a low window it shrinks, but not so far that it is of no use. */
    private static ScrollPane scrolling(Region content, double maxHeight, double minHeight) {
        var scroll = new FittingScrollPane(content, maxHeight);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroll.minHeightProperty()
                .bind(content.heightProperty().map(height -> Math.min(height.doubleValue(), minHeight)));
        return scroll;
    }

    /** Cuts off what does not fit, so that a paste keeps its beginning. */
    private TextFormatter.Change limitLength(TextFormatter.Change change) {
        int limit = dialog == null
                ? 0
                : dialog.textField().map(DialogPrompt.Field::maxLength).orElse(0);
        String added = change.getText();
        int excess = (int) change.getControlNewText().codePoints().count() - limit;
        if (excess > 0) {
            int kept = Math.max(0, added.codePointCount(0, added.length()) - excess);
            change.setText(added.substring(0, added.offsetByCodePoints(0, kept)));
            int caret = change.getRangeStart() + change.getText().length();
            change.selectRange(caret, caret);
        }
        return change;
    }

    @Override
    public Region node() {
        return this;
    }

    @Override
    public boolean show(Interaction open, GameAssets assets) {
        if (!(open instanceof DialogPrompt next)) {
            return false;
        }
        // After a reconnect the same dialog comes again, and keeps what the player has typed.
        if (dialog == null || dialog.serial() != next.serial()) {
            field.clear();
            options.highlight(-1);
            textScroll.setVvalue(0);
            optionScroll.setVvalue(0);
        }
        dialog = next;
        wantsFocus = next.textField().isPresent();
        wantsPortrait = true;
        GameTranslator translator = assets.translator();
        title.setText(UntrustedText.isolated(translator.line(next.title())));
        text.setText(translate(next.text(), translator));
        fieldLabel.setText(
                next.textField().map(shown -> translator.line(shown.label())).orElse(""));
        field.setAccessibleText(fieldLabel.getText());
        options.show(next.options(), next.textField().isEmpty(), assets);
        keyHint.setText(keyHint(next));
        close.setText(tr("Close (Esc)"));
        include(textScroll, !next.text().isEmpty());
        include(fieldLabel, !fieldLabel.getText().isEmpty());
        include(field, next.textField().isPresent());
        include(optionScroll, !next.options().isEmpty());
        include(close, !next.isRequired());
        return true;
    }

    /** A game may translate a text as a whole, or line by line. */
    private static String translate(String original, GameTranslator translator) {
        String whole = translator.line(original);
        return whole.equals(original)
                ? original.lines().map(translator::line).collect(Collectors.joining("\n"))
                : whole;
    }

    private static String keyHint(DialogPrompt shown) {
        if (shown.options().isEmpty()) {
            return "";
        }
        return shown.textField().isPresent()
                ? tr("Enter answers, and ↑ ↓ pick the option.")
                : tr("Press a number, or ↑ ↓ and Enter.");
    }

    private static void include(Node part, boolean shown) {
        part.setVisible(shown);
        part.setManaged(shown);
    }

    @Override
    public void update(View view) {
        if (wantsPortrait && dialog != null) {
            wantsPortrait = false;
            portrait.setImage(dialog.unit().stream()
                    .boxed()
                    .findFirst()
                    .flatMap(view::unit)
                    .flatMap(unit -> portraits.apply(unit, PORTRAIT_SIDE))
                    .orElse(null));
            include(portraitFrame, portrait.getImage() != null);
        }
        // A line that is being typed in the chat is finished first.
        if (wantsFocus && requests.hasKeyboard()) {
            field.requestFocus();
            field.end();
            wantsFocus = !UiControls.containsFocusOwner(field);
            options.highlight(Math.max(0, options.highlighted()));
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        if (dialog == null) {
            return false;
        }
        boolean isTyping = UiControls.containsFocusOwner(field);
        boolean hasOptions = !dialog.options().isEmpty();
        KeyCode code = key.getCode();
        switch (code) {
            case PAGE_UP, PAGE_DOWN -> turnPage(code == KeyCode.PAGE_UP ? -1 : 1);
            case UP, DOWN, LEFT, RIGHT -> {
                if (!hasOptions || (isTyping && (code == KeyCode.LEFT || code == KeyCode.RIGHT))) {
                    return false;
                }
                options.moveHighlight(code);
                options.highlightedButton().ifPresent(this::scrollTo);
            }
            case ENTER -> {
                return pressEnter(dialog, isTyping);
            }
            default -> {
                int number = code.isDigitKey() ? numberOf(code) : 0;
                if (dialog.textField().isPresent() || !hasOptions || number == 0) {
                    return false;
                }
                choose(number - 1);
            }
        }
        return true;
    }

    private static int numberOf(KeyCode digit) {
        return digit.getCode() - (digit.isKeypadKey() ? KeyCode.NUMPAD0 : KeyCode.DIGIT0).getCode();
    }

    /** With no option highlighted, Enter opens the chat as it always does. */
    private boolean pressEnter(DialogPrompt shown, boolean isTyping) {
        if (shown.options().isEmpty()) {
            if (requests.acceptsInput()) {
                requests.dismiss();
            }
        } else if (shown.textField().isPresent() && !isTyping) {
            field.requestFocus();
        } else if (options.highlighted() >= 0) {
            choose(options.highlighted());
        } else {
            return false;
        }
        return true;
    }

    private void choose(int index) {
        if (dialog != null && index < dialog.options().size() && requests.acceptsInput()) {
            requests.send(
                    requests.client().choose(dialog, dialog.options().get(index).id(), field.getText()));
        }
    }

    private void turnPage(int direction) {
        double page = textScroll.getViewportBounds().getHeight();
        scrollBy(textScroll, direction * PAGE_FRACTION * page);
    }

    private void scrollTo(Node option) {
        double page = optionScroll.getViewportBounds().getHeight();
        double top = optionScroll.getVvalue() * hiddenHeight(optionScroll);
        Bounds wanted = option.getBoundsInParent();
        scrollBy(optionScroll, Math.min(wanted.getMinY() - top, Math.max(0, wanted.getMaxY() - top - page)));
    }

    private static void scrollBy(ScrollPane scroll, double pixels) {
        double hidden = hiddenHeight(scroll);
        if (hidden > 0) {
            scroll.setVvalue(Math.max(0, Math.min(1, scroll.getVvalue() + pixels / hidden)));
        }
    }

    private static double hiddenHeight(ScrollPane scroll) {
        return Math.max(
                0,
                scroll.getContent().getLayoutBounds().getHeight()
                        - scroll.getViewportBounds().getHeight());
    }
}
