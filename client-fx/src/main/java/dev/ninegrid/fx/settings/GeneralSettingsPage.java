package dev.ninegrid.fx.settings;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.language.Language;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** The settings for language, interface size and volume. */
final class GeneralSettingsPage extends GridPane {
    private final SettingsFile settings;
    private final Consumer<PlayerSettings> save;

    GeneralSettingsPage(SettingsFile settings, Consumer<PlayerSettings> save, Consumer<Language> chooseLanguage) {
        this.settings = settings;
        this.save = save;
        getStyleClass().add("general-settings");
        row(tr("Language"), languages(chooseLanguage));
        row(
                tr("Interface size"),
                new PercentSlider(
                        "ui-scale",
                        tr("Interface size"),
                        PlayerSettings.MIN_UI_SCALE,
                        PlayerSettings.MAX_UI_SCALE,
                        settings.current().uiScale(),
                        percent -> save.accept(settings.current().withUiScale(percent))));
        Volumes now = settings.current().volumes();
        volume(
                "volume-master",
                tr("Master volume"),
                now.master(),
                (old, to) -> new Volumes(to, old.music(), old.effects()));
        volume("volume-music", tr("Music"), now.music(), (old, to) -> new Volumes(old.master(), to, old.effects()));
        volume(
                "volume-effects",
                tr("Sound effects"),
                now.effects(),
                (old, to) -> new Volumes(old.master(), old.music(), to));
    }

    private Node languages(Consumer<Language> choose) {
        var row = new HBox();
        row.getStyleClass().add("choices");
        for (Language language : Language.values()) {
            var choice = new ToggleButton(language.title());
            choice.setId("language-" + language.tag());
            choice.setSelected(language == settings.current().language());
            choice.setOnAction(pressed -> choose.accept(language));
            row.getChildren().add(choice);
        }
        return row;
    }

    private void volume(String id, String title, int percent, BiFunction<Volumes, Integer, Volumes> change) {
        row(title, new PercentSlider(id, title, 0, 100, percent, chosen -> {
            PlayerSettings current = settings.current();
            save.accept(current.withVolumes(change.apply(current.volumes(), chosen)));
        }));
    }

    private void row(String title, Node control) {
        setHgrow(control, Priority.ALWAYS);
        addRow(getRowCount(), new Label(title), control);
    }
}
