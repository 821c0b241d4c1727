package dev.ninegrid.launcher.product;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.io.StrictJsonReader;
import dev.ninegrid.protocol.net.Fingerprint;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Reads and writes {@code product.json}. It ships with the engine that wrote it, so its format has no version. */
final class ProductDescriptor {
    static final String FILE = "product.json";

    private ProductDescriptor() {}

    static Product read(Path folder) {
        Path file = folder.resolve(FILE);
        try (var reader = new StrictJsonReader(Files.readString(file))) {
            JsonObject json = reader.nextObject();
            String id = text(json, "id");
            // It becomes the name of a folder.
            if (!GameNames.isValid(id)) {
                throw new IOException("\"id\" must have " + GameNames.FORM);
            }
            var titles = new HashMap<String, String>();
            JsonObject translated = member(json, "titles").getAsJsonObject();
            for (String language : translated.keySet()) {
                titles.put(language, text(translated, language));
            }
            String server = text(json, "server");
            String fingerprint = text(json, "fingerprint");
            var options = new ProductOptions(
                    text(json, "version"),
                    server.isEmpty() ? null : ServerAddress.parse(server),
                    fingerprint.isEmpty() ? null : Fingerprint.require(fingerprint),
                    member(json, "workbench").getAsBoolean(),
                    Math.max(0, Math.min(member(json, "bots").getAsInt(), ProductOptions.MAX_BOTS)));
            return new Product(id, text(json, "title"), Map.copyOf(titles), options, folder.toAbsolutePath());
        } catch (IOException | IllegalStateException | IllegalArgumentException | UnsupportedOperationException bad) {
            throw new DamagedPackageException(file, bad);
        }
    }

    private static String text(JsonObject json, String key) throws IOException {
        return UntrustedText.clean(member(json, key).getAsString());
    }

    private static JsonElement member(JsonObject json, String key) throws IOException {
        JsonElement member = json.get(key);
        if (member == null) {
            throw new IOException("\"" + key + "\" is missing");
        }
        return member;
    }

    static void write(Product product, Path folder) throws IOException {
        var titles = new JsonObject();
        new TreeMap<>(product.titles()).forEach(titles::addProperty);
        var json = new JsonObject();
        json.addProperty("id", product.id());
        json.addProperty("title", product.title());
        json.add("titles", titles);
        json.addProperty("version", product.version());
        json.addProperty("server", Objects.toString(product.options().server(), ""));
        json.addProperty("fingerprint", Objects.toString(product.options().fingerprint(), ""));
        json.addProperty("workbench", product.options().workbench());
        json.addProperty("bots", product.options().bots());
        Files.writeString(
                folder.resolve(FILE),
                new GsonBuilder()
                                .setPrettyPrinting()
                                .disableHtmlEscaping()
                                .create()
                                .toJson(json) + "\n");
    }
}
