package dev.ninegrid.map.geometry;

import dev.ninegrid.map.model.MapText;
import java.util.List;
import java.util.stream.Stream;

/** The layers and the properties that block besides those that always do, as their author typed them. */
public record WallNames(List<String> layers, List<String> properties) {
    public static final WallNames NONE = new WallNames(List.of(), List.of());

    public WallNames {
        layers = withoutBlanks(layers);
        properties = withoutBlanks(properties);
    }

    /** Names between commas, as a flag or a map's property gives them. Each may be a layer's or a property's. */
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
