package dev.ninegrid.map.model;

/** The rectangle of an image that one tile shows. */
public record ImageRegion(MapImage picture, int x, int y, int width, int height) {
    public static ImageRegion whole(MapImage picture) {
        return new ImageRegion(picture, 0, 0, picture.width(), picture.height());
    }
}
