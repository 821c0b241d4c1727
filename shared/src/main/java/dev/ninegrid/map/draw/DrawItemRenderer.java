package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.ImageRegion;
import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.TexturePaint;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** Draws tiles and texts with Java2D. Only text is antialiased. */
public final class DrawItemRenderer {
    private static final int SPRITE_PIXELS = 1 << 25;

    private sealed interface SpriteKey {}

    private record TileKey(ImageRegion region, AffineTransform transform, float opacity, int tint, int scale)
            implements SpriteKey {}

    private record TextKey(TextAppearance look, int scale) implements SpriteKey {}

    private final TileImageCache tiles = new TileImageCache();
    private final ImageCache<SpriteKey> sprites = new ImageCache<>(SPRITE_PIXELS);
    private final MapTextRenderer textRenderer = new MapTextRenderer();

    /** The graphics must be set to screen coordinates. */
    public void draw(Graphics2D graphics, DrawItem item, long timeMs) {
        if (item.appearance() instanceof TileAppearance tile) {
            drawTile(graphics, item, tile, timeMs);
        } else {
            textRenderer.draw(graphics, (TextAppearance) item.appearance(), item.x(), item.y());
        }
    }

    private void drawTile(Graphics2D graphics, DrawItem item, TileAppearance look, long timeMs) {
        BufferedImage image = tiles.get(look.animation().at(timeMs), look.tint());
        graphics.setComposite(AlphaComposite.SrcOver.derive(look.opacity()));
        AffineTransform shape = look.transform();
        if (look.repeats()) {
            var anchor = new Rectangle2D.Double(item.x(), item.y(), image.getWidth(), image.getHeight());
            graphics.setPaint(new TexturePaint(image, anchor));
            graphics.fill(new Rectangle2D.Double(item.x(), item.y(), look.width(), look.height()));
        } else if (shape.getScaleX() == image.getWidth()
                && shape.getScaleY() == image.getHeight()
                && shape.getShearX() == 0
                && shape.getShearY() == 0) {
            graphics.drawImage(image, (int) Math.round(item.x()), (int) Math.round(item.y()), null);
        } else {
            var transform = AffineTransform.getTranslateInstance(item.x(), item.y());
            transform.concatenate(shape);
            transform.scale(1.0 / image.getWidth(), 1.0 / image.getHeight());
            graphics.drawImage(image, transform, null);
        }
    }

    /** Renders an appearance into an image the size of its box. Equal appearances share one image object. */
    BufferedImage sprite(Appearance appearance, int scale, long timeMs) {
        SpriteKey key = appearance instanceof TileAppearance tile
                ? new TileKey(tile.animation().at(timeMs), tile.transform(), tile.opacity(), tile.tint(), scale)
                : new TextKey((TextAppearance) appearance, scale);
        return sprites.get(key, unused -> {
            var image = new BufferedImage(
                    Math.max(1, (int) Math.ceil(appearance.width())) * scale,
                    Math.max(1, (int) Math.ceil(appearance.height())) * scale,
                    BufferedImage.TYPE_INT_ARGB);
            Graphics2D graphics = image.createGraphics();
            graphics.scale(scale, scale);
            draw(graphics, new DrawItem(appearance, 0, 0, 0), timeMs);
            graphics.dispose();
            return image;
        });
    }
}
