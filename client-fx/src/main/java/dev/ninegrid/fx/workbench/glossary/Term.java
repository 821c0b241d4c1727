package dev.ninegrid.fx.workbench.glossary;

import static dev.ninegrid.fx.language.UiText.tr;

/** A technical term and its definition. Both are English text, marked with {@code later} and translated when shown. */
public record Term(String name, String definition) {
    /** The name and the definition, in the current language. */
    String text() {
        return tr("%s: %s", tr(name), tr(definition));
    }
}
