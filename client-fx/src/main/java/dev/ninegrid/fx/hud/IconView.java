package dev.ninegrid.fx.hud;

import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.layout.StackPane;

/** An action's or item's icon, scaled without smoothing, or the first letters of its title if it has no image. */
public final class IconView extends StackPane {
    private static final int SIDE = 32;

    IconView(Optional<Image> image, String title) {
        this(image, title, SIDE);
    }

    public IconView(Optional<Image> image, String title, int side) {
        setMinSize(side, side);
        setMaxSize(side, side);
        getChildren().add(image.<Node>map(found -> picture(found, side)).orElseGet(() -> letters(title)));
    }

    /** An ImageView blurs what it enlarges. */
    private static Canvas picture(Image image, int side) {
        double scale = side / Math.max(image.getWidth(), image.getHeight());
        var canvas = new Canvas(image.getWidth() * scale, image.getHeight() * scale);
        canvas.getGraphicsContext2D().setImageSmoothing(scale < 1);
        canvas.getGraphicsContext2D().drawImage(image, 0, 0, canvas.getWidth(), canvas.getHeight());
        return canvas;
    }

    private static Label letters(String title) {
        var label = new Label(title.replaceFirst("^(\\X{3}).*", "$1"));
        label.getStyleClass().add("letters");
        return label;
    }
}
