package dev.ninegrid.map.read;

import dev.ninegrid.map.files.MapFolder;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of Tiled files that are easily mistaken for maps, each with the explanation for a user who opens one. */
enum NonMapFileKind {
    WORLD(
            ".world",
            "this is a Tiled world, which only places maps side by side in the editor. Open one of the maps that it"
                    + " lists, and join them with portals.",
            "maps patterns"),
    PROJECT(
            MapFolder.PROJECT_EXTENSION,
            "this is a Tiled project, not a map. Open a map in or below its folder; the project's classes are then"
                    + " read with it.",
            "propertyTypes extensionsPath"),
    SESSION(
            ".tiled-session",
            "this is a Tiled session, which only remembers the editor's open files. Open one of the project's maps.",
            "openFiles recentFiles"),
    TILESET(
            ".tsx",
            "this is a tileset, not a map. Open a map that uses it, or make one with File > New in Tiled.",
            "tilecount"),
    TEMPLATE(".tx", "this is a template, not a map. Open a map that has an object made from it.", "object");

    private final String extension;
    private final String explanation;

    /** Keys that only this kind of file has, with spaces between them. */
    private final String jsonKeys;

    NonMapFileKind(String extension, String explanation, String jsonKeys) {
        this.extension = extension;
        this.explanation = explanation;
        this.jsonKeys = jsonKeys;
    }

    static Optional<String> explainName(String key) {
        return Stream.of(values())
                .filter(kind -> key.toLowerCase(Locale.ROOT).endsWith(kind.extension))
                .findFirst()
                .map(kind -> kind.explanation);
    }

    static Optional<String> explainContent(TmxElement root) {
        return Stream.of(values())
                .filter(kind -> kind.name().equalsIgnoreCase(root.name)
                        || Stream.of(kind.jsonKeys.split(" ", -1)).anyMatch(root.attributes::containsKey))
                .findFirst()
                .map(kind -> kind.explanation);
    }
}
