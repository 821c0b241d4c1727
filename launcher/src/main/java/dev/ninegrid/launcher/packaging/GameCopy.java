package dev.ninegrid.launcher.packaging;

import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.GameFileList;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A game's project, checked and reduced to the files that a server reads. */
final class GameCopy {
    private static final Pattern VERSION_IN_NAME = Pattern.compile(".*?-(\\d+([.-].*)?)\\.jar");
    private static final List<String> LICENCES = List.of("LICENSE", "LICENSE.txt", "LICENSE.md");

    private final Path folder;
    private final GameFileList files;

    /** Loads the game with its rules, and fails as a server would. */
    GameCopy(Path given) throws GameException, IOException {
        files = GameFileList.of(given);
        folder = given.toAbsolutePath().normalize();
    }

    List<String> warnings() throws IOException {
        var warnings = new ArrayList<>(UserMessage.englishOf(files.game().warnings()));
        Path sources = folder.resolve("src/main");
        if (!files.jars().isEmpty() && Files.isDirectory(sources)) {
            long built = files.jars().get(0).toFile().lastModified();
            FileTrees.walk(sources).stream()
                    .filter(path -> Files.isRegularFile(path) && path.toFile().lastModified() > built)
                    .findFirst()
                    .ifPresent(newer -> warnings.add(FileTrees.nameWithin(folder, newer)
                            + " has changed since the rules were built. Build them, and package again."));
        }
        return warnings;
    }

    /** The version in the name of the jar that Maven or Gradle built. */
    Optional<String> version() {
        return files.jars().stream()
                .limit(1)
                .filter(jar -> !jar.startsWith(folder.resolve("lib")))
                .map(jar -> VERSION_IN_NAME.matcher(String.valueOf(jar.getFileName())))
                .filter(Matcher::matches)
                .map(name -> name.group(1))
                .findFirst();
    }

    Optional<Path> licence() {
        return LICENCES.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** Writes a game's folder that needs no build, and checks that it is the same game. */
    void writeTo(Path target) throws IOException, GameException {
        Path realFolder = folder.toRealPath();
        for (Path file : files.data()) {
            Path root = file.startsWith(folder) ? folder : realFolder;
            Path copy = target.resolve(FileTrees.nameWithin(root, file));
            if (file.startsWith(root) && !Files.exists(copy)) {
                Files.createDirectories(copy.toAbsolutePath().getParent());
                Files.write(copy, Files.readAllBytes(file));
            }
        }
        for (int index = 0; index < files.jars().size(); index++) {
            Path jar = files.jars().get(index);
            // The number keeps the order of the class path. Maven's copy of the pom.xml is no part of the game.
            boolean own = index == 0 && !jar.startsWith(folder.resolve("lib"));
            JarEditor.copyWithout(
                    jar,
                    target.resolve(String.format(Locale.ROOT, "lib/%03d-%s", index, jar.getFileName())),
                    name -> own && (name.startsWith("META-INF/maven/") || name.endsWith(".java")));
        }
        String remedy = " Refer to every file by a relative path that stays inside the game's folder.";
        try {
            var copied = GameFileList.of(target).game().gameVersion().fingerprint();
            if (!copied.equals(files.game().gameVersion().fingerprint())) {
                throw new IOException("The game is not the same once it is copied out of its folder." + remedy);
            }
        } catch (GameException broken) {
            throw new GameException(
                    "The game does not load once it is copied out of its folder." + remedy + " " + broken.getMessage(),
                    broken);
        }
    }
}
