package dev.ninegrid.map.model;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A layer with content. Groups are flattened when the map is read: their offset, opacity and other settings are merged
 * into the layers in them.
 */
public sealed interface Layer {
    Header header();

    /**
     * The settings that every layer and group has. The components from the offset on include those of the enclosing
     * groups.
     */
    record Header(
            String name,
            String place,
            @Nullable Header group,
            double offsetX,
            double offsetY,
            Parallax parallax,
            double opacity,
            boolean visible,
            int tint,
            CustomProperties properties) {
        public static final int NO_TINT = 0xFFFF_FFFF;

        public static Header plain(String place) {
            return new Header("", place, null, 0, 0, Parallax.NONE, 1, true, NO_TINT, CustomProperties.NONE);
        }

        /** Whether the {@link MapText#key} of this layer's name, or of a group's around it, matches. */
        public boolean isNamed(Pattern pattern) {
            return pattern.matcher(MapText.key(name)).matches() || (group != null && group.isNamed(pattern));
        }
    }

    /** A cell's value combines its {@link FlipFlags} with its tile's index in the palette plus one. */
    record Tiles(Header header, SparseCells cells, List<Tile> palette) implements Layer {
        public Tile tile(int value) {
            return palette.get(paletteIndex(value));
        }

        public static int paletteIndex(int value) {
            return (value & ~FlipFlags.ALL) - 1;
        }
    }

    record Objects(Header header, List<MapObject> objects, boolean topDown) implements Layer {}

    record Image(Header header, MapImage picture, boolean repeatsX, boolean repeatsY) implements Layer {}
}
