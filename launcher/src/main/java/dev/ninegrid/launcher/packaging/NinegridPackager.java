package dev.ninegrid.launcher.packaging;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;

/** Builds Ninegrid's own packages, with Gem Hunt. Maven's profile {@code packages} runs it from the launcher's jar. */
public final class NinegridPackager {
    private static final String ICON = "/dev/ninegrid/fx/start/icon.png";

    private NinegridPackager() {}

    /** Takes the output folder. */
    public static void main(String[] arguments) throws IOException {
        System.setProperty("java.awt.headless", "true");
        try (var out = new OutputFolder(Path.of(arguments[0]))) {
            Path licence = out.work("licence");
            Files.writeString(licence.resolve(PackageBuilder.LICENCE), Templates.read("legal/licenses/Ninegrid.txt"));
            var contents = new PackageBuilder.Contents(writeIcon(out.work("icon")), List.of(licence), List.of(licence));
            new PackageBuilder(
                            PackageIdentity.ninegrid(), contents, out, text -> System.err.println("Warning: " + text))
                    .build(EngineJar.runningClassPath(), EnumSet.allOf(PackageKind.class))
                    .forEach(System.out::println);
        }
    }

    public static Path writeIcon(Path folder) throws IOException {
        Path icon = folder.resolve("ninegrid.png");
        try (InputStream in = Objects.requireNonNull(NinegridPackager.class.getResourceAsStream(ICON), ICON)) {
            Files.copy(in, icon);
        }
        return icon;
    }
}
