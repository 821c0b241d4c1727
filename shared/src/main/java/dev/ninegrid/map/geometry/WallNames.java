package dev.ninegrid.map.geometry;

import dev.ninegrid.map.model.MapText;
import java.util.List;
import java.util.stream.Stream;

/** Extra names of layers and properties that mark walls, beyond the built-in conventions, as the user typed them. */
public record WallNames(List<String> layers, List<String> properties) {
    public static final WallNames NONE = new WallNames(List.of(), List.of());

    public WallNames {
        layers = withoutBlanks(layers);
        properties = withoutBlanks(properties);
    }

    /** Parses comma-separated names from a flag or a map property. Each may name a layer or a property. */
    public static WallNames parse(String typed) {
        List<String> names = List.of(typed.split("[,\\v]"));
        return new WallNames(names, names);
    }

    private static List<String> withoutBlanks(List<String> names) {
        return names.stream()
                .map(String::strip)
                .filter(name -> !MapText.key(name).isEmpty())
                .distinct()
                .toList();
    }

    public WallNames and(WallNames other) {
        return new WallNames(
                Stream.concat(layers.stream(), other.layers.stream()).toList(),
                Stream.concat(properties.stream(), other.properties.stream()).toList());
    }
}
