package dev.ninegrid.fx.workbench.inspect;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.wire.Wire.History;
import dev.ninegrid.text.UntrustedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import org.jspecify.annotations.Nullable;

/** A button for each of a unit's values, which shows that value and narrows the list of changes to it. */
final class ValueChooser extends FlowPane {
    private final ToggleButton all = WorkbenchControls.toggle("value-all", tr("All values"), this::chooseAll);
    private final ToggleButton defaults = WorkbenchControls.toggle("value-defaults", "", () -> {});
    private final Map<History.Key, ToggleButton> buttons = new HashMap<>();
    private History.@Nullable Key chosen;

    ValueChooser() {
        super(4, 4);
        setId("value-chooser");
        getChildren().add(all);
        all.setSelected(true);
    }

    /** What a list of changes calls a value. */
    static String nameOf(History.Key key) {
        String name = UntrustedText.clean(key.getName());
        return switch (key.getKind()) {
            case ATTRIBUTE, UNRECOGNIZED -> name;
            case ITEM -> tr("item %s", name);
            case STORED_ITEM -> tr("stored %s", name);
            case POSITION -> tr("teleports");
            case EXISTENCE -> tr("appeared or went");
        };
    }

    Optional<History.Key> chosen() {
        return Optional.ofNullable(chosen);
    }

    void chooseAll() {
        choose(null);
    }

    private void choose(History.@Nullable Key key) {
        chosen = key;
        all.setSelected(key == null);
        buttons.forEach((one, button) -> button.setSelected(one.equals(key)));
    }

    void offer(List<History.Current> values) {
        var wanted = new ArrayList<Node>(List.of(all));
        for (History.Current value : values) {
            History.Key key = value.getKey();
            if (value.getIsDefault() && !defaults.isSelected() && !key.equals(chosen)) {
                continue;
            }
            ToggleButton button = buttons.computeIfAbsent(key, this::newButton);
            button.setText(
                    key.getName().isEmpty()
                            ? nameOf(key)
                            : nameOf(key) + " = " + UntrustedText.excerpt(value.getText()));
            wanted.add(button);
        }
        long unset = values.stream().filter(History.Current::getIsDefault).count();
        defaults.setText(defaults.isSelected() ? tr("hide defaults") : tr("%d more, at their defaults…", unset));
        if (unset > 0) {
            wanted.add(defaults);
        }
        // Buttons that stay are not touched, so that they keep the focus.
        buttons.values().retainAll(wanted);
        getChildren().retainAll(wanted);
        for (int index = 0; index < wanted.size(); index++) {
            if (wanted.get(index).getParent() == null) {
                getChildren().add(index, wanted.get(index));
            }
        }
    }

    private ToggleButton newButton(History.Key key) {
        String id = "value-" + key.getKind().name().toLowerCase(Locale.ROOT) + "-" + key.getName();
        ToggleButton button = WorkbenchControls.toggle(id, "", () -> choose(key));
        button.setSelected(key.equals(chosen));
        return button;
    }
}
