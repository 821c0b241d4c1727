package dev.ninegrid.fx.start;

import dev.ninegrid.fx.dialog.DialogBox;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** A game's icon beside its title, which is set as large as its length allows. */
final class GameHeading extends HBox {
    private static final double ICON_SIZE = 64;
    private static final double GAP = 14;
    private static final double TITLE_WIDTH = 248;
    private static final int LARGEST = 34;
    private static final int SMALLEST_ON_ONE_LINE = 26;
    private static final int SMALLEST = 16;
    private static final double MAX_HEIGHT = 76;

    GameHeading(String title, Image icon) {
        super(GAP);
        var picture = new ImageView(icon);
        picture.setFitWidth(ICON_SIZE);
        picture.setFitHeight(ICON_SIZE);
        picture.setPreserveRatio(true);
        Label label = DialogBox.text("game-title", title);
        label.setId("game-title");
        label.setMaxWidth(TITLE_WIDTH);
        label.setStyle("-fx-font-weight: bold; -fx-font-size: " + sizeFor(title) + "px;");
        setAlignment(Pos.CENTER);
        getChildren().addAll(picture, label);
    }

    private static int sizeFor(String title) {
        for (int size = LARGEST; size >= SMALLEST_ON_ONE_LINE; size -= 2) {
            if (textOf(title, size).getLayoutBounds().getWidth() <= TITLE_WIDTH) {
                return size;
            }
        }
        for (int size = SMALLEST_ON_ONE_LINE; size > SMALLEST; size -= 2) {
            Text wrapped = textOf(title, size);
            wrapped.setWrappingWidth(TITLE_WIDTH);
            if (wrapped.getLayoutBounds().getHeight() <= MAX_HEIGHT) {
                return size;
            }
        }
        return SMALLEST;
    }

    private static Text textOf(String title, int size) {
        var text = new Text(title);
        text.setFont(Font.font(null, FontWeight.BOLD, size));
        return text;
    }
}
