package dev.ninegrid.fx.workbench.glossary;

import java.util.List;
import java.util.stream.Collectors;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Shows definitions when the pointer rests on a node, or when Tab gives it the focus. */
public final class TermTooltip {
    private static final Duration HOVER_DELAY = Duration.millis(350);
    private static final double GAP = 4;
    private static final double MAX_WIDTH = 320;

    private final Node node;
    private final List<Term> terms;
    private @Nullable Tooltip tooltip;

    private TermTooltip(Node node, List<Term> terms) {
        this.node = node;
        this.terms = terms;
    }

    /** Returns the node. A label is marked, so that the user can tell that it has a definition. */
    public static <T extends Node> T install(T node, Term... terms) {
        var tip = new TermTooltip(node, List.of(terms));
        if (node instanceof Label) {
            node.getStyleClass().add("term");
        }
        node.setAccessibleHelp(tip.text());
        node.addEventHandler(MouseEvent.MOUSE_ENTERED, entered -> tip.prepare());
        node.focusVisibleProperty().addListener((property, was, reachedByTab) -> {
            if (reachedByTab) {
                tip.showBelow();
            } else {
                tip.hide();
            }
        });
        // Once the control is in use, the tooltip would only cover the result.
        node.addEventFilter(KeyEvent.KEY_PRESSED, key -> tip.hide());
        return node;
    }

    private String text() {
        return terms.stream().map(Term::text).collect(Collectors.joining("\n\n"));
    }

    /** Creates the tooltip on first use, because each one is a window and most are never shown. */
    private Tooltip prepare() {
        if (tooltip == null) {
            tooltip = new Tooltip();
            tooltip.getStyleClass().add("term-tip");
            tooltip.setWrapText(true);
            tooltip.setMaxWidth(MAX_WIDTH);
            tooltip.setShowDelay(HOVER_DELAY);
            tooltip.setShowDuration(Duration.INDEFINITE);
            // Esc must still reach the window, where it returns the focus to the map.
            tooltip.setConsumeAutoHidingEvents(false);
            Tooltip.install(node, tooltip);
        }
        tooltip.setText(text());
        return tooltip;
    }

    private void showBelow() {
        Bounds onScreen = node.localToScreen(node.getLayoutBounds());
        if (onScreen != null) {
            prepare().show(node, onScreen.getMinX(), onScreen.getMaxY() + GAP);
        }
    }

    private void hide() {
        if (tooltip != null) {
            tooltip.hide();
        }
    }
}
