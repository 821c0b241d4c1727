package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Animation;
import dev.ninegrid.map.model.Cutout;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.Picture;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.function.Consumer;

/** The one stamp of an image layer. Where the image repeats, it stretches over the area that is asked for. */
final class ImageStamps implements Stamps {
    private final Layer.Image layer;
    private final Picture picture;

    ImageStamps(Layer.Image layer) {
        this.layer = layer;
        picture = layer.picture();
    }

    @Override
    public void visit(Rectangle2D area, Consumer<Stamp> visitor) {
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
        var look = new TileLook(
                Animation.still(Cutout.whole(picture)),
                AffineTransform.getScaleInstance(picture.width(), picture.height()),
                layer.repeatsX() ? area.getMaxX() - x : picture.width(),
                layer.repeatsY() ? area.getMaxY() - y : picture.height(),
                (float) layer.header().opacity(),
                layer.header().tint(),
                layer.repeatsX() || layer.repeatsY());
        var stamp = new Stamp(look, x, y, y + look.height());
        if (stamp.meets(area)) {
            visitor.accept(stamp);
        }
    }

    /** A missing image gets no marker here, as one this large would hide the map. */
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
