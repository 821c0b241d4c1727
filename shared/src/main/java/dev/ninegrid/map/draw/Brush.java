package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Cutout;
import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.TexturePaint;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** Turns stamps into pixels, smoothing only text. */
public final class Brush {
    private static final int SPRITE_PIXELS = 1 << 25;

    private sealed interface SpriteKey {}

    private record TileKey(Cutout cutout, AffineTransform transform, float opacity, int tint, int scale)
            implements SpriteKey {}

    private record TextKey(TextLook look, int scale) implements SpriteKey {}

    private final TileImages tiles = new TileImages();
    private final ImageCache<SpriteKey> sprites = new ImageCache<>(SPRITE_PIXELS);
    private final Typesetter typesetter = new Typesetter();

    /** The graphics must be set to screen coordinates. */
    public void draw(Graphics2D graphics, Stamp stamp, long timeMs) {
        if (stamp.look() instanceof TileLook tile) {
            drawTile(graphics, stamp, tile, timeMs);
        } else {
            typesetter.draw(graphics, (TextLook) stamp.look(), stamp.x(), stamp.y());
        }
    }

    private void drawTile(Graphics2D graphics, Stamp stamp, TileLook look, long timeMs) {
        BufferedImage image = tiles.get(look.animation().at(timeMs), look.tint());
        graphics.setComposite(AlphaComposite.SrcOver.derive(look.opacity()));
        AffineTransform shape = look.transform();
        if (look.repeats()) {
            var anchor = new Rectangle2D.Double(stamp.x(), stamp.y(), image.getWidth(), image.getHeight());
            graphics.setPaint(new TexturePaint(image, anchor));
            graphics.fill(new Rectangle2D.Double(stamp.x(), stamp.y(), look.width(), look.height()));
        } else if (shape.getScaleX() == image.getWidth()
                && shape.getScaleY() == image.getHeight()
                && shape.getShearX() == 0
                && shape.getShearY() == 0) {
            graphics.drawImage(image, (int) Math.round(stamp.x()), (int) Math.round(stamp.y()), null);
        } else {
            var transform = AffineTransform.getTranslateInstance(stamp.x(), stamp.y());
            transform.concatenate(shape);
            transform.scale(1.0 / image.getWidth(), 1.0 / image.getHeight());
            graphics.drawImage(image, transform, null);
        }
    }

    /** The look alone, filling its box. The same picture is the same object. */
    BufferedImage sprite(Look look, int scale, long timeMs) {
        SpriteKey key = look instanceof TileLook tile
                ? new TileKey(tile.animation().at(timeMs), tile.transform(), tile.opacity(), tile.tint(), scale)
                : new TextKey((TextLook) look, scale);
        return sprites.get(key, unused -> {
            var image = new BufferedImage(
                    Math.max(1, (int) Math.ceil(look.width())) * scale,
                    Math.max(1, (int) Math.ceil(look.height())) * scale,
                    BufferedImage.TYPE_INT_ARGB);
            Graphics2D graphics = image.createGraphics();
            graphics.scale(scale, scale);
            draw(graphics, new Stamp(look, 0, 0, 0), timeMs);
            graphics.dispose();
            return image;
        });
    }
}
