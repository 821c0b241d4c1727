package dev.ninegrid.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.server.testing.TwoMapGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One section of docs/recipes.md. */
record Recipe(String markdown) {
    private static final Pattern OBJECT_ROW =
            Pattern.compile("(?m)^\\| `town` \\| ([\\d.]+), ([\\d.]+) \\|(.*?)\\|(.*)\\|$");
    private static final Pattern PROPERTY = Pattern.compile("`(\\w+)` = `(\\w+)`");

    /** Players start at (5, 5). A wall runs along y = 20 to 21, with a doorway from x = 10 to 12. */
    private static final String MAP = """
            <map orientation='orthogonal' width='40' height='40' tilewidth='1' tileheight='1'>
             <objectgroup name='Spawn'><object x='5' y='5'><point/></object></objectgroup>
             <objectgroup name='Collisions'>
              <object x='0' y='20' width='10' height='1'/><object x='12' y='20' width='28' height='1'/>
             </objectgroup>
             <objectgroup name='Units'>%s</objectgroup>
            </map>""";

    static List<Recipe> readAll() throws IOException {
        return Stream.of(Files.readString(Path.of("../docs/recipes.md")).split("(?m)^## "))
                .skip(1)
                .map(Recipe::new)
                .toList();
    }

    String java() {
        return block("java");
    }

    String className() {
        return only("public class (\\w+)");
    }

    private String block(String language) {
        return only("(?s)```" + language + "\\R(.*?)```");
    }

    private String only(String pattern) {
        List<MatchResult> found =
                Pattern.compile(pattern).matcher(markdown).results().toList();
        assertEquals(1, found.size(), pattern + " in " + markdown.lines().findFirst());
        return found.get(0).group(1);
    }

    /** Writes a game's folder with the recipes' merged data and their objects, as a reader would. */
    static Path writeGame(Path folder, List<Recipe> recipes) {
        var data = new JsonObject();
        data.addProperty("start", "town");
        recipes.forEach(
                recipe -> merge(JsonParser.parseString(recipe.block("json")).getAsJsonObject(), data));
        TwoMapGame.write(folder.resolve("game.json"), data.toString());
        TwoMapGame.write(
                folder.resolve("maps/town.tmx"),
                MAP.formatted(recipes.stream()
                        .flatMap(recipe -> OBJECT_ROW.matcher(recipe.markdown).results())
                        .map(Recipe::objectOf)
                        .collect(Collectors.joining())));
        TwoMapGame.write(folder.resolve("maps/crypt.tmx"), MAP.formatted(""));
        return folder;
    }

    private static void merge(JsonObject from, JsonObject into) {
        from.asMap().forEach((key, value) -> {
            if (value instanceof JsonObject inner && into.get(key) instanceof JsonObject existing) {
                merge(inner, existing);
            } else {
                into.add(key, value);
            }
        });
    }

    private static String objectOf(MatchResult row) {
        String properties = PROPERTY.matcher(row.group(4))
                .results()
                .map(property -> "<property name='%s' value='%s'/>".formatted(property.group(1), property.group(2)))
                .collect(Collectors.joining());
        return "<object name='%s' x='%s' y='%s'><point/><properties>%s</properties></object>"
                .formatted(row.group(3).strip(), row.group(1), row.group(2), properties);
    }
}
