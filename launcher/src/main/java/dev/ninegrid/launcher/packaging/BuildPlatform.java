package dev.ninegrid.launcher.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/** The system that the build runs on. jpackage builds for no other. */
enum BuildPlatform {
    LINUX,
    WINDOWS,
    MAC;

    static BuildPlatform current() {
        String name = System.getProperty("os.name");
        if (name.startsWith("Windows")) {
            return WINDOWS;
        }
        return name.startsWith("Mac") ? MAC : LINUX;
    }

    static boolean isArm() {
        return System.getProperty("os.arch").equals("aarch64");
    }

    /** The encoding of file names. Windows stores any text, whatever its code page. */
    static Charset nativeCharset() {
        return current() == LINUX ? Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8")) : UTF_8;
    }
}
