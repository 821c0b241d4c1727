package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.ImageConverter;
import dev.ninegrid.fx.draw.PixelRect;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Optional;
import javafx.scene.image.Image;

/** Turns a sprite's frame into a picture for a panel. */
final class Portraits {
    private Portraits() {}

    /** Crops the frame, and fits it into a square. It is enlarged only by whole factors, which keeps pixel art even. */
    static Optional<Image> fit(BufferedImage frame, int side) {
        PixelRect content = ImageConverter.contentOf(ImageConverter.argb(frame), frame.getWidth());
        if (content.isEmpty()) {
            return Optional.empty();
        }
        double room = (double) side / Math.max(content.width(), content.height());
        double scale = room < 1 ? room : Math.floor(room);
        int width = Math.max(1, (int) (content.width() * scale));
        int height = Math.max(1, (int) (content.height() * scale));
        BufferedImage cropped = frame.getSubimage(content.x(), content.y(), content.width(), content.height());
        var portrait = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = portrait.createGraphics();
        if (scale < 1) {
            graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        }
        graphics.drawImage(cropped, 0, 0, width, height, null);
        graphics.dispose();
        return Optional.of(ImageConverter.toFx(portrait));
    }
}
