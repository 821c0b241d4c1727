package dev.ninegrid.fx.platform;

import static dev.ninegrid.fx.language.UiText.tr;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a file with the system's file chooser.
 *
 * @param kind describes the files that the patterns match
 * @param folder the initial folder, which is ignored if it does not exist
 */
public record FilePicker(
        String title,
        String kind,
        List<String> patterns,
        @Nullable Path folder) {
    /** Empty if the player cancels. */
    public Optional<Path> askToOpen(Window owner) {
        FileChooser chooser = chooser();
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(tr("All files"), "*"));
        return Optional.ofNullable(chooser.showOpenDialog(owner)).map(File::toPath);
    }

    /** Empty if the player cancels. */
    public Optional<Path> askToSave(Window owner, String suggestedName) {
        FileChooser chooser = chooser();
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    private FileChooser chooser() {
        var chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(kind, patterns));
        if (folder != null && Files.isDirectory(folder)) {
            chooser.setInitialDirectory(folder.toFile());
        }
        return chooser;
    }
}
