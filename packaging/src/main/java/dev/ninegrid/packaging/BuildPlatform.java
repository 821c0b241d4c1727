package dev.ninegrid.packaging;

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
}
