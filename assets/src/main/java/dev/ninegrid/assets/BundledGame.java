package dev.ninegrid.assets;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.world.Item;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The files that ship inside the jar. */
public final class BundledGame {
    private static final List<Item> KIT = List.of(
            new Item("Lantern", "Brass, dented, and bright enough for nine cells."),
            new Item("Town Map", "Folded so often that the river has worn through."));
    private static final List<Item> KEEPSAKES = List.of(
            new Item("Heron Feather", "Grey, and longer than your hand."),
            new Item("River Pebble", "It has a hole right through it, which is lucky."),
            new Item("Tin Whistle", "It plays six notes, five of them in tune."),
            new Item("Old Key", "No door in town fits it."));

    private BundledGame() {}

    /** Everyone carries the same kit, and a keepsake that goes by their name. */
    public static List<Item> belongingsOf(String player) {
        return Stream.concat(KIT.stream(), Stream.of(KEEPSAKES.get(Math.floorMod(player.hashCode(), KEEPSAKES.size()))))
                .toList();
    }

    public static GameMap town() throws MapException {
        return Maps.open("maps/town.tmx", name -> {
            InputStream file = BundledGame.class.getResourceAsStream(name);
            if (file == null) {
                throw new NoSuchFileException(name);
            }
            return file;
        });
    }

    /** The walk cycles, laid out as {@code docs/art.md} says. */
    public static URL characters() {
        return resource("characters.png");
    }

    public static URL icon() {
        return resource("icon.png");
    }

    private static URL resource(String name) {
        return Objects.requireNonNull(BundledGame.class.getResource(name), name);
    }
}
