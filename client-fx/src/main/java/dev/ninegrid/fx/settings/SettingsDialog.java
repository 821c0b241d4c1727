package dev.ninegrid.fx.settings;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.language.Language;
import dev.ninegrid.fx.platform.SystemFonts;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** Has a page of general settings, and one that rebinds the keys. Each change is saved at once. */
public final class SettingsDialog extends DialogBox {
    private final SettingsFile settings;
    private final Runnable onLanguage;
    private final Runnable close;
    private final List<BindingSlot> slots = new ArrayList<>();
    private final Label hintLabel = text("muted", "");
    private @Nullable BindingSlot listening;
    private boolean onKeysPage;

    private record BindingSlot(KeyAction action, int index, Button button) {}

    /** @param onLanguage runs after another language has been saved, and applies it */
    public SettingsDialog(SettingsFile settings, Runnable onLanguage, Runnable close) {
        super("settings", "");
        this.settings = settings;
        this.onLanguage = onLanguage;
        this.close = close;
        getStyleClass().add("settings-card");
        hintLabel.setId("settings-remark");
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (listening != null) {
                bind(listening, key.getCode());
                key.consume();
            }
        });
        arrange();
    }

    private void arrange() {
        listening = null;
        slots.clear();
        setTitle(tr("Settings"));
        var pages =
                new HBox(pageButton("general-page", tr("General"), false), pageButton("keys-page", tr("Keys"), true));
        pages.getStyleClass().addAll("choices", "pages");
        setBody(
                pages,
                onKeysPage ? keysPage() : new GeneralSettingsPage(settings, this::saveGeneral, this::choose),
                hintLabel);
        setButtons(mainButton("close-settings", tr("Done"), close));
        if (onKeysPage) {
            addLeftButton(button("reset-keys", tr("Reset to defaults"), () -> save(KeyBindings.DEFAULT, hint())));
        }
        show(hint());
        focusOn(lookup(
                onKeysPage
                        ? "#keys-page"
                        : "#language-" + settings.current().language().tag()));
    }

    private Node pageButton(String id, String title, boolean keys) {
        var button = new ToggleButton(title);
        button.setId(id);
        button.setSelected(keys == onKeysPage);
        button.setOnAction(pressed -> {
            onKeysPage = keys;
            arrange();
        });
        return button;
    }

    private Node keysPage() {
        var table = new GridPane();
        table.getStyleClass().add("bindings");
        for (KeyAction action : KeyAction.values()) {
            var name = new Label(action.title());
            GridPane.setHgrow(name, Priority.ALWAYS);
            table.addRow(table.getRowCount(), name, slot(action, 0), slot(action, 1));
        }
        return table;
    }

    private void choose(Language language) {
        settings.save(settings.current().withLanguage(language));
        onLanguage.run();
        arrange();
    }

    private void saveGeneral(PlayerSettings changed) {
        settings.save(changed);
        show(hint());
    }

    private String hint() {
        return onKeysPage
                ? tr("Select a box, then press a key. Delete clears it.")
                : tr("The size of the window limits the interface size.");
    }

    private Button slot(KeyAction action, int index) {
        var button = new Button();
        var slot = new BindingSlot(action, index, button);
        button.setId("key-" + action.settingsKey() + "-" + index);
        button.setMnemonicParsing(false);
        button.setOnAction(pressed -> {
            listening = slot;
            show(tr("Press a key for “%s”, or Esc to cancel.", action.title()));
        });
        slots.add(slot);
        return button;
    }

    private void bind(BindingSlot slot, KeyCode key) {
        KeyBindings bindings = settings.current().keys();
        var keys = new ArrayList<>(bindings.of(slot.action()));
        int index = Math.min(slot.index(), keys.size());
        if (key == KeyCode.ESCAPE) {
            save(bindings, hint());
            return;
        }
        if (index < keys.size()) {
            keys.remove(index);
        }
        if (key == KeyCode.DELETE || key == KeyCode.BACK_SPACE) {
            save(bindings.with(slot.action(), keys), hint());
        } else if (KeyBindings.canBind(key)) {
            keys.add(index, key);
            save(
                    bindings.with(slot.action(), keys),
                    bindings.actionOf(key)
                            .filter(former -> former != slot.action())
                            .map(former ->
                                    tr("%s is no longer bound to “%s”.", KeyBindings.nameOf(key), former.title()))
                            .orElse(hint()));
        } else {
            show(tr("%s is reserved. Press another key, or Esc.", key.getName()));
        }
    }

    private void save(KeyBindings bindings, String text) {
        listening = null;
        settings.save(settings.current().withKeys(bindings));
        show(text);
    }

    private void show(String text) {
        hintLabel.setText(settings.problem()
                .or(SystemFonts::problem)
                .map(problem -> text + " " + problem)
                .orElse(text));
        for (BindingSlot slot : slots) {
            List<KeyCode> keys = settings.current().keys().of(slot.action());
            String name = slot.index() < keys.size() ? KeyBindings.nameOf(keys.get(slot.index())) : "\u2013";
            slot.button().setText(slot.equals(listening) ? tr("Press a key") : name);
            slot.button()
                    .setAccessibleText(
                            slot.action().title() + ": " + slot.button().getText());
        }
    }
}
