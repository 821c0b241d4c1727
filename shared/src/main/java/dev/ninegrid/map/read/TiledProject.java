package dev.ninegrid.map.read;

import dev.ninegrid.map.model.MapText;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The classes and enums that a map's {@code .tiled-project} files define. */
final class TiledProject {
    /** What a type is used for, in the words of a class's "useAs". One name may mean a different type for each. */
    enum TypeUsage {
        PROPERTY,
        MAP,
        LAYER,
        OBJECT,
        TILE,
        TILESET
    }

    private record TypeKey(String name, TypeUsage usage) {
        private static final Pattern NEITHER_LETTER_NOR_DIGIT = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]");

        /** The same for names that differ only in letter case, letter width, spaces and punctuation. */
        TypeKey loose() {
            String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
            return new TypeKey(NEITHER_LETTER_NOR_DIGIT.matcher(plain).replaceAll(""), usage);
        }
    }

    private final MapFileLoader files;
    private final Map<TypeKey, TmxElement> types = new HashMap<>();
    private final Map<TypeKey, TmxElement> typesByLooseName = new HashMap<>();
    private final Map<TmxElement, List<String>> enumValues = new HashMap<>();
    private final List<TmxElement> projects;

    TiledProject(MapFileLoader files, List<TmxElement> projects) {
        this.files = files;
        this.projects = projects;
        for (TmxElement project : projects) {
            project.all("propertyType").forEach(this::add);
            if (project.has("objectTypesFile")) {
                files.warn(
                        project.place(),
                        "the object types in " + MapText.quote(project.string("objectTypesFile"))
                                + " are not read. Open and save the project in Tiled 1.9 or later, which moves them"
                                + " into it.");
            }
            if (project.all("properties").stream().anyMatch(own -> !own.children.isEmpty())) {
                files.noteUnused("the project's own properties");
            }
        }
    }

    private void add(TmxElement type) {
        boolean isClass = isClass(type);
        if (!isClass && type.has("type") && !MapText.key(type.string("type")).equals("enum")) {
            files.warn(
                    type.place(),
                    "the type " + MapText.quote(type.string("name")) + " is of the unknown kind "
                            + MapText.quote(type.string("type")) + ", and is not read. Use a class or an enum.");
            return;
        }
        if (type.string("name").isBlank()) {
            files.warn(type.place(), "a type has no name, and is not read. Name it in Tiled's Custom Types Editor.");
            return;
        }
        // Before Tiled 1.9 a class had no "useAs", and could be used for anything.
        List<String> uses = words(type, "useAs").stream().map(MapText::key).toList();
        boolean anyUse = type.child("useAs") == null;
        for (TypeUsage usage : TypeUsage.values()) {
            if (isClass ? anyUse || uses.contains(MapText.key(usage.name())) : usage == TypeUsage.PROPERTY) {
                var key = new TypeKey(type.string("name"), usage);
                typesByLooseName.putIfAbsent(key.loose(), type);
                TmxElement first = types.putIfAbsent(key, type);
                if (first != null && !isSame(first, type)) {
                    files.warn(
                            type.place(),
                            "the type " + MapText.quote(type.string("name")) + " differs from the one at "
                                    + first.place() + ", which is used. Remove one of them.");
                }
            }
        }
    }

    /** Ids and colours do not count, as they mean nothing in play. */
    private static boolean isSame(TmxElement first, TmxElement second) {
        return content(first).equals(content(second));
    }

    private static List<Object> content(TmxElement node) {
        var attributes = new HashMap<>(node.attributes);
        attributes.keySet().removeAll(List.of("id", "color", "drawFill"));
        List<Object> content = new ArrayList<>(List.of(attributes));
        node.children.forEach(child -> content.add(content(child)));
        return content;
    }

    private static List<String> words(TmxElement type, String list) {
        TmxElement words = type.child(list);
        return words == null
                ? List.of()
                : words.children.stream().map(word -> word.string("word")).toList();
    }

    static boolean isClass(TmxElement type) {
        return MapText.key(type.string("type")).equals("class");
    }

    boolean exists() {
        return !projects.isEmpty();
    }

    /** As in Tiled, the name must match exactly. */
    @Nullable
    TmxElement type(String name, TypeUsage usage) {
        return types.get(new TypeKey(name, usage));
    }

    /** A class need not be defined, so only a name that is nearly that of a defined one gets a warning. */
    @Nullable
    TmxElement classNamed(String name, TypeUsage usage) {
        TmxElement exact = type(name, usage);
        TmxElement similar = exact == null && exists() ? typesByLooseName.get(new TypeKey(name, usage).loose()) : null;
        if (similar != null) {
            files.warnOnce(
                    "class " + name,
                    similar.place(),
                    "the defaults of the class " + MapText.quote(similar.string("name")) + " do not apply to the map's "
                            + MapText.quote(name) + ", since the names must match exactly. Spell them alike.");
        }
        return exact;
    }

    /** The name of an enum's value that is stored as a number, or those of its flags. Empty if it has none. */
    String nameOf(TmxElement enumeration, String number) {
        List<String> names = enumValues.computeIfAbsent(enumeration, type -> words(type, "values"));
        int value = number.matches("[0-9]{1,10}") ? (int) Long.parseLong(number) : -1;
        if (value < 0) {
            return "";
        }
        if (!enumeration.flag("valuesAsFlags", false)) {
            return value < names.size() ? names.get(value) : "";
        }
        var flags = new StringJoiner(",");
        for (int bit = 0; bit < Math.min(names.size(), Integer.SIZE); bit++) {
            if ((value >> bit & 1) != 0) {
                flags.add(names.get(bit));
            }
        }
        return flags.toString();
    }
}
