package dev.ninegrid.launcher.packaging;

/** The three things that can be built. */
enum PackageKind {
    /** The app with its own runtime, and its installer. */
    APP,
    /** The player's zip, for every system that has Java. */
    ZIP,
    SERVER
}
