package dev.ninegrid.map.files;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.MapText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files of a map on disk.
 *
 * @param folder files outside it are refused; null for no restriction
 * @param sought collects each path that is read or looked for
 */
public record DiskMapFolder(Path main, @Nullable ServedFileRoot folder, List<Path> sought) implements MapFolder {
    @Override
    public InputStream open(String key) throws IOException {
        Path file;
        try {
            file = main.resolveSibling(key);
        } catch (InvalidPathException e) {
            throw new FileNotFoundException(key);
        }
        sought.add(file.toAbsolutePath().normalize());
        Optional<String> problem = folder == null ? Optional.empty() : folder.problemWith(file);
        if (problem.isPresent()) {
            throw new BadMapException(main.toString(), "the file " + MapText.quote(key) + " " + problem.get());
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("Not a plain file."); // A pipe or a device might never end.
        }
        return Files.newInputStream(file);
    }

    @Override
    public List<String> projects() {
        List<Path> folders = folder == null ? ServedFileRoot.projectFolders(main) : folder.projectFoldersOf(main);
        for (int level = 0; level < folders.size(); level++) {
            Path here = folders.get(level);
            sought.add(here.resolve(PROJECT_EXTENSION));
            List<String> names = ServedFileRoot.projectsIn(here);
            if (!names.isEmpty()) {
                names.forEach(name -> sought.add(here.resolve(name)));
                return names.stream().map("../".repeat(level)::concat).toList();
            }
        }
        return List.of();
    }

    @Override
    public Optional<String> projectOutOfReach() {
        return folder == null
                ? Optional.empty()
                : ServedFileRoot.projectFolders(main).stream()
                        .flatMap(above -> ServedFileRoot.projectsIn(above).stream())
                        .findFirst();
    }

    @Override
    public String describe(String key) {
        try {
            return main.resolveSibling(key).normalize().toString();
        } catch (InvalidPathException e) {
            return key;
        }
    }
}
