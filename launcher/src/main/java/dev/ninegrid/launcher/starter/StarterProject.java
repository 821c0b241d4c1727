package dev.ninegrid.launcher.starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonPrimitive;
import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.launcher.project.EngineBuild;
import dev.ninegrid.launcher.project.ProjectEngine;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.files.MapBundle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that {@code ninegrid new} writes. */
public final class StarterProject {
    private static final String MAP = "maps/meadow.tmx";
    private static final int MAX_STEM_LENGTH = 31;
    private static final int MAX_TITLE_LENGTH = 60;
    private static final int HASH_LENGTH = 8;

    private StarterProject() {}

    public static void write(Path folder, EngineBuild engine) throws IOException, MapException {
        requireFree(folder);
        String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
        try {
            for (Map.Entry<String, byte[]> file :
                    filesFor(name, engine.version()).entrySet()) {
                Path path = folder.resolve(file.getKey());
                Files.createDirectories(Objects.requireNonNull(path.getParent()));
                Files.write(path, file.getValue());
            }
            ProjectEngine.install(folder, engine);
        } catch (FileSystemException refused) {
            throw new IOException(
                    "Cannot write " + refused.getFile() + ". Give a folder where you may write.", refused);
        }
    }

    static void requireFree(Path folder) throws IOException {
        if (Files.exists(folder) && !isFree(folder)) {
            throw new IOException(folder + " is not an empty folder. Give a new name, so that nothing is overwritten.");
        }
    }

    /** Whether the folder is empty, apart from a Git repository or a file manager's metadata. */
    private static boolean isFree(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.allMatch(file -> file.endsWith(".git") || file.endsWith(".DS_Store"));
        }
    }

    /**
     * Derives the game's id from the folder's name. Games with the same id share their saved data, so if the name has
     * to be altered, a hash of it is appended to keep ids distinct.
     */
    public static String idOf(String folderName) {
        String name = Normalizer.normalize(folderName, Normalizer.Form.NFC);
        if (GameNames.isValid(name)) {
            return name;
        }
        String words = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
        String stem = (words.matches("[a-z].*") ? words : "game_" + words).replace("__", "_");
        String hash = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, HASH_LENGTH);
        return stem.substring(0, Math.min(stem.length(), MAX_STEM_LENGTH)).replaceFirst("_$", "") + "_" + hash;
    }

    /** The folder's name as words, each with a capital letter. */
    private static String titleOf(String folderName) {
        String title = Pattern.compile("[\\p{L}\\p{M}\\p{N}']+")
                .matcher(Normalizer.normalize(folderName, Normalizer.Form.NFC))
                .results()
                .map(word -> word.group().substring(0, 1).toUpperCase(Locale.ROOT)
                        + word.group().substring(1))
                .collect(Collectors.joining(" "));
        return title.isEmpty() || title.length() > MAX_TITLE_LENGTH ? "My Game" : title;
    }

    private static Map<String, byte[]> filesFor(String folderName, String engineVersion)
            throws IOException, MapException {
        var texts = new HashMap<>(Map.of(
                ".gitignore",
                "/target/\n/build/\n/dist/\n/.gradle/\n/*.ngrec\n",
                "src/main/resources/META-INF/services/dev.ninegrid.api.Game",
                "mygame.Gems\n",
                "src/main/java/mygame/Gems.java",
                template("Gems.java.txt"),
                "src/test/java/mygame/GemsTest.java",
                template("GemsTest.java.txt"),
                "src/test/java/mygame/Replay.java",
                template("Replay.java.txt")));
        for (String name : List.of("pom.xml", "game.json", "README.md")) {
            texts.put(
                    name,
                    template(name)
                            .replace("ENGINE_VERSION", engineVersion)
                            .replace("GAME_ID", idOf(folderName))
                            .replace("GAME_TITLE", new JsonPrimitive(titleOf(folderName)).toString()));
        }
        var files = new TreeMap<String, byte[]>();
        texts.forEach((name, text) -> files.put(name, text.getBytes(UTF_8)));
        for (String name : List.of("art/emerald.png", "art/sparkle.png", "art/icons/emerald.png")) {
            files.put(name, read(BundledGame.class, name));
        }
        MapBundle map = Maps.open(MAP, StarterProject::openMapFile).bundle();
        map.names().forEach(name -> files.put(URI.create("maps/").resolve(name).getPath(), map.read(name)));
        return files;
    }

    /** The map is the starter's own, and its tilesets and images are the bundled game's. */
    private static InputStream openMapFile(String name) throws IOException {
        return new ByteArrayInputStream(
                name.equals(MAP) ? read(StarterProject.class, "meadow.tmx") : read(BundledGame.class, name));
    }

    private static String template(String name) throws IOException {
        return new String(read(StarterProject.class, name), UTF_8);
    }

    private static byte[] read(Class<?> anchor, String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(anchor.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        }
    }
}
