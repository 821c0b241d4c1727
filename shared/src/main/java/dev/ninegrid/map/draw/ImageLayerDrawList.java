package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.ImageRegion;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapImage;
import dev.ninegrid.map.model.TileAnimation;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.function.Consumer;

/** The single draw item of an image layer. If the image repeats, the item covers the whole area that is asked for. */
final class ImageLayerDrawList implements LayerDrawList {
    private final Layer.Image layer;
    private final MapImage picture;

    ImageLayerDrawList(Layer.Image layer) {
        this.layer = layer;
        picture = layer.picture();
    }

    @Override
    public void visit(Rectangle2D area, Consumer<DrawItem> visitor) {
        if (isEmpty()) {
            return;
        }
        double x = Math.floor(layer.header().offsetX() + 0.5);
        double y = Math.floor(layer.header().offsetY() + 0.5);
        if (layer.repeatsX()) {
            x += Math.floor((area.getMinX() - x) / picture.width()) * picture.width();
        }
        if (layer.repeatsY()) {
            y += Math.floor((area.getMinY() - y) / picture.height()) * picture.height();
        }
        var look = new TileAppearance(
                TileAnimation.still(ImageRegion.whole(picture)),
                AffineTransform.getScaleInstance(picture.width(), picture.height()),
                layer.repeatsX() ? area.getMaxX() - x : picture.width(),
                layer.repeatsY() ? area.getMaxY() - y : picture.height(),
                (float) layer.header().opacity(),
                layer.header().tint(),
                layer.repeatsX() || layer.repeatsY());
        var item = new DrawItem(look, x, y, y + look.height());
        if (item.intersects(area)) {
            visitor.accept(item);
        }
    }

    /** A missing image gets no placeholder here, because one this large would hide the map. */
    @Override
    public boolean isEmpty() {
        return layer.picture().isMissing();
    }

    @Override
    public boolean isAnimated() {
        return false;
    }

    @Override
    public double longestSide() {
        return Math.max(picture.width(), picture.height());
    }
}
