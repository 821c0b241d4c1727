package dev.ninegrid.fx.widget;

import javafx.beans.binding.Bindings;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Region;

/** A scroll pane that is as tall as its content, up to a limit. A plain one measures wrapped text as a single line. */
public final class FittingScrollPane extends ScrollPane {
    public FittingScrollPane(Region content, double maxHeight) {
        super(content);
        setFitToWidth(true);
        focusTraversableProperty().bind(content.heightProperty().greaterThan(maxHeight));
        prefViewportHeightProperty().bind(Bindings.min(content.heightProperty(), maxHeight));
    }
}
