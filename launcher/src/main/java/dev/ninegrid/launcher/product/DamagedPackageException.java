package dev.ninegrid.launcher.product;

import java.nio.file.Path;

/** A packaged game's descriptor cannot be read. The message is for the player. */
public final class DamagedPackageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DamagedPackageException(Path descriptor, Exception cause) {
        super(
                "This game's files are damaged: %s cannot be read (%s). Install the game again."
                        .formatted(descriptor, cause.getMessage()),
                cause);
    }
}
