package dev.ninegrid.packaging;

/** The system that the build runs on. jpackage builds for no other. */
enum Host {
    LINUX,
    WINDOWS,
    MAC;

    static Host current() {
        String name = System.getProperty("os.name");
        if (name.startsWith("Windows")) {
            return WINDOWS;
        }
        return name.startsWith("Mac") ? MAC : LINUX;
    }
}
