package dev.ninegrid.fx.workbench.glossary;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/**
 * All terms of one tool, shown while its "?" button is on. The keyboard reaches every definition through this one
 * button, where a Tab stop on each label would bury the tool's controls.
 */
public final class TermList extends VBox {
    private final Set<Term> terms = new LinkedHashSet<>();
    private final ToggleButton toggle = new ToggleButton("?");

    /** @param id the id of the button. The list's own id ends in "-list" */
    public TermList(String id, String toolTitle) {
        setId(id + "-list");
        getStyleClass().add("term-list");
        toggle.setId(id);
        toggle.getStyleClass().add("term-toggle");
        toggle.setAccessibleText(tr("Explain the terms in %s", toolTitle));
        toggle.selectedProperty().addListener((property, was, open) -> fill());
        visibleProperty().bind(toggle.selectedProperty());
        managedProperty().bind(toggle.selectedProperty());
        WorkbenchControls.show(toggle, false);
    }

    /** The button that opens the list. It is hidden while there are no terms. */
    public Node toggle() {
        return toggle;
    }

    public void add(Term... more) {
        if (terms.addAll(List.of(more))) {
            WorkbenchControls.show(toggle, true);
            fill();
        }
    }

    private void fill() {
        getChildren().clear();
        if (toggle.isSelected()) {
            terms.forEach(term -> getChildren().add(entryOf(term)));
        }
    }

    private static Node entryOf(Term term) {
        var name = new Text(tr(term.name()) + "  ");
        name.getStyleClass().add("term-name");
        var entry = new TextFlow(name, new Text(tr(term.definition())));
        entry.setAccessibleText(term.text());
        return entry;
    }
}
