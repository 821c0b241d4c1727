package dev.ninegrid.launcher;

import dev.ninegrid.protocol.Protocol;
import java.util.Objects;

/** Which Ninegrid this is. */
final class Build {
    private Build() {}

    static String name() {
        String version = Objects.requireNonNullElse(Build.class.getPackage().getImplementationVersion(), "unpackaged");
        return "Ninegrid " + version + ", protocol " + Protocol.VERSION;
    }

    /** For a bug report. */
    static String withSurroundings() {
        return name() + ", Java " + System.getProperty("java.version") + " (" + System.getProperty("java.vm.info")
                + "), " + System.getProperty("os.name") + " on " + System.getProperty("os.arch");
    }
}
