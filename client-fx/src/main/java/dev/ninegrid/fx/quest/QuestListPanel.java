package dev.ninegrid.fx.quest;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.hud.HudPanel;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.FittingScrollPane;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.game.GameData;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.animation.PauseTransition;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** Lists the player's quests with their present steps. Choosing one makes the arrow follow it. */
public final class QuestListPanel extends VBox implements HudPanel {
    private static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");
    private static final PseudoClass OFFER = PseudoClass.getPseudoClass("offer");
    private static final Duration HIGHLIGHT = Duration.seconds(2);
    private static final double MAX_LIST_HEIGHT = 320;

    private final QuestSelection selection;
    private final VBox list = new VBox(2);
    private final List<QuestRow> rows = new ArrayList<>();
    private List<QuestEntry> quests = List.of();
    private GameTranslator translator = new GameTranslator(GameData.NONE);
    private boolean hasBeenUpdated;

    public QuestListPanel(QuestSelection selection) {
        this.selection = selection;
        setId("quests");
        getStylesheets()
                .add(Objects.requireNonNull(QuestListPanel.class.getResource("quests.css"))
                        .toExternalForm());
        UiControls.floatOverMap(this, "tracker");
        getChildren().add(new FittingScrollPane(list, MAX_LIST_HEIGHT));
        setVisible(false);
    }

    @Override
    public void update(GameAssets assets, View view) {
        if (!view.quests().equals(quests) || !assets.translator().equals(translator)) {
            List<QuestEntry> before = hasBeenUpdated ? quests : view.quests();
            quests = view.quests();
            translator = assets.translator();
            fill();
            for (int index = 0; index < quests.size(); index++) {
                if (quests.get(index).isNewSince(before)) {
                    rows.get(index).highlight();
                }
            }
        }
        hasBeenUpdated = true;
    }

    /** Rows are reused, so that the keyboard's focus survives a change. */
    private void fill() {
        while (rows.size() < quests.size()) {
            rows.add(new QuestRow(rows.size() + 1));
            list.getChildren().add(rows.get(rows.size() - 1));
        }
        rows.subList(quests.size(), rows.size()).clear();
        list.getChildren().remove(quests.size(), list.getChildren().size());
        QuestEntry followed = selection.followed(quests).orElse(null);
        for (int index = 0; index < quests.size(); index++) {
            rows.get(index).show(quests.get(index), quests.get(index).equals(followed));
        }
        setVisible(!quests.isEmpty());
    }

    private final class QuestRow extends VBox {
        private final ToggleButton title = new ToggleButton();
        private final Tooltip tip = new Tooltip();
        private final Label step = detail("quest-step");
        private final Label place = detail("muted");
        private final PauseTransition highlightTimer = new PauseTransition(HIGHLIGHT);
        private String questTitle = "";

        QuestRow(int number) {
            title.setId("quest-" + number);
            getStyleClass().add("quest");
            var symbol = new Region();
            symbol.getStyleClass().add("quest-symbol");
            title.setGraphic(symbol);
            title.setMnemonicParsing(false);
            title.setWrapText(true);
            title.setMinHeight(USE_PREF_SIZE);
            title.setTooltip(tip);
            title.setOnAction(pressed -> {
                selection.toggle(questTitle, quests);
                fill();
            });
            step.setOnMouseClicked(click -> title.fire());
            place.setOnMouseClicked(click -> title.fire());
            highlightTimer.setOnFinished(over -> pseudoClassStateChanged(CHANGED, false));
            getChildren().addAll(title, step, place);
        }

        private static Label detail(String styleClass) {
            var label = new Label();
            label.getStyleClass().add(styleClass);
            label.setWrapText(true);
            label.setMinHeight(USE_PREF_SIZE);
            label.visibleProperty().bind(label.textProperty().isNotEmpty());
            label.managedProperty().bind(label.visibleProperty());
            return label;
        }

        /** An offer takes one line until it is followed, since a town may have many. */
        void show(QuestEntry quest, boolean followed) {
            questTitle = quest.title();
            pseudoClassStateChanged(OFFER, quest.offer());
            title.setText(translator.line(quest.title()));
            title.setSelected(followed);
            title.setAccessibleHelp(translator.line(quest.step()));
            tip.setText(followed ? tr("Hide the arrow") : tr("Point the arrow at this quest"));
            step.setText(followed || !quest.offer() ? translator.line(quest.step()) : "");
            place.setText(followed && !quest.map().isEmpty() ? tr("Go to: %s", translator.name(quest.map())) : "");
        }

        void highlight() {
            pseudoClassStateChanged(CHANGED, true);
            highlightTimer.playFromStart();
        }
    }
}
