package dev.ninegrid.fx.start;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.sprite.CharacterSheet;
import java.io.ByteArrayInputStream;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Loads the pictures of a {@link Branding} once for all windows, and builds the parts of screens that show them. */
public final class BrandArt {
    /** The id of every backdrop. */
    public static final String BACKDROP = "backdrop";

    /** The largest icon that JavaFX passes to the desktop. It would scale a larger one, which delays the window. */
    private static final int ICON_SIZE = 128;

    private final Branding branding;
    private final CharacterSheet characters;
    private final Image icon;
    private @Nullable CompletableFuture<Image> picture;

    public BrandArt(Branding branding, CharacterSheet characters) {
        this.branding = branding;
        this.characters = characters;
        String url = branding.icon().toExternalForm();
        // A large icon is shrunk smoothly, while a small one is pixel art and keeps its hard edges.
        boolean smooth = isOfGame() && new Image(url).getWidth() > ICON_SIZE;
        icon = new Image(url, ICON_SIZE, ICON_SIZE, true, smooth);
    }

    /** Whether it is a game's own, and not Ninegrid's. */
    boolean isOfGame() {
        return branding.backdrop() != null;
    }

    public Image icon() {
        return icon;
    }

    public Node newBackdrop() {
        Callable<byte[]> png = branding.backdrop();
        Node backdrop = png == null ? new AnimatedBackdrop(characters) : new PictureBackdrop(pictureFrom(png));
        backdrop.setId(BACKDROP);
        return backdrop;
    }

    private CompletableFuture<Image> pictureFrom(Callable<byte[]> png) {
        if (picture == null) {
            picture = CompletableFuture.supplyAsync(() -> {
                try {
                    return new Image(new ByteArrayInputStream(png.call()));
                } catch (Exception unreadable) {
                    throw new CompletionException(unreadable);
                }
            });
        }
        return picture;
    }

    /** The top of the start screen's card, in the current language. */
    Node newHeading() {
        if (isOfGame()) {
            return new GameHeading(branding.title(), icon);
        }
        var heading = new VBox(12, new Logo(), DialogBox.text("muted", tr("A small world, and the netcode under it")));
        heading.setAlignment(Pos.CENTER);
        return heading;
    }
}
