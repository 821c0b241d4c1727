package dev.ninegrid.fx.hud;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.widget.FittingScrollPane;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.text.UntrustedText;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Shows a card that the game's rules have sent. It is not modal, so play continues. */
public final class GameCardPanel extends VBox implements HudPanel {
    private static final double MAX_TEXT_HEIGHT = 300;

    public GameCardPanel() {
        setId("note");
        UiControls.floatOverMap(this, "window");
        setVisible(false);
    }

    /** Text after a tab character in a line is aligned to the right. */
    public void show(ClientEvent.Card card, GameTranslator translator) {
        var title = new Label(translator.line(card.title()));
        title.getStyleClass().add("title");
        title.setWrapText(true);
        var lines = new VBox(3);
        card.text()
                .lines()
                .forEach(line -> lines.getChildren()
                        .add(row(Stream.of(line.split("\t", 2))
                                .map(translator::line)
                                .toArray(String[]::new))));
        var scroll = new FittingScrollPane(lines, MAX_TEXT_HEIGHT);
        Button close = UiControls.button("close-note", tr("Close (Esc)"), () -> setVisible(false));
        close.getStyleClass().add("accent");
        var buttons = new HBox(close);
        buttons.setAlignment(Pos.CENTER_RIGHT);
        getChildren().setAll(title, scroll, buttons);
        setVisible(true);
    }

    @Override
    public boolean close() {
        boolean wasOpen = isVisible();
        setVisible(false);
        return wasOpen;
    }

    private static Node row(String[] parts) {
        var text = new Label(UntrustedText.isolated(UntrustedText.clean(parts[0])));
        text.setWrapText(true);
        text.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(text, Priority.ALWAYS);
        var figure = new Label(parts.length == 1 ? "" : UntrustedText.clean(parts[1]));
        figure.getStyleClass().add("heading");
        figure.setMinWidth(USE_PREF_SIZE);
        return new HBox(text, figure);
    }
}
