package dev.ninegrid.launcher.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A program with a Java runtime of its own, as jlink and jpackage make it. */
public final class NativeApp {
    /** All of Java SE, since a game's rules may use any of it. */
    private static final String MODULES = "java.se,jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.jdwp.agent,jdk.jfr,"
            + "jdk.localedata,jdk.management,jdk.naming.dns,jdk.net,jdk.unsupported,jdk.zipfs";

    /** On two cores, the optimizing compiler slows a window's first seconds more than it helps. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:Tier3InvocationThreshold=1000"
            + " -XX:Tier3MinInvocationThreshold=500 -XX:Tier3CompileThreshold=5000";

    private static final String CLASS_ARCHIVE = "classes.jsa";
    private static final String CLASS_LIST = "classes.txt";

    /** Where SQLite's driver has its library for Linux. If the app lacks it there, the driver unpacks its own. */
    private static final String SQLITE_FOLDER =
            "org/sqlite/native/Linux/" + System.getProperty("os.arch").replace("amd64", "x86_64");

    private static final Pattern SECOND_LAUNCHER = Pattern.compile("(?s)<add-launcher[^>]*(/>|>.*?</add-launcher>)");

    private final BuildPlatform platform = BuildPlatform.current();
    private final PackageIdentity identity;
    private final String mainClass;
    private final Path work;
    private final Path runtime;
    private final Path input;
    private final Path icon;

    /** Links the runtime in {@code work}. The caller then writes the {@link #jar}. */
    public NativeApp(PackageIdentity identity, String mainClass, Path png, Path work) throws IOException {
        this.identity = identity;
        this.mainClass = mainClass;
        this.work = work;
        runtime = work.resolve("runtime");
        input = Files.createDirectories(work.resolve("input"));
        icon = IconWriter.write(png, platform, work);
        // bin/java stays, for the failure dialog and the class archive.
        new JdkTool("jlink")
                .with("--add-modules", MODULES, "--include-locales=en,zh", "--no-header-files", "--no-man-pages")
                .with("--output", runtime)
                .run();
    }

    public Path jar() {
        return input.resolve(identity.jarName());
    }

    Path icon() {
        return icon;
    }

    /** Adds a folder's contents beside the jar. */
    void include(Path folder) throws IOException {
        for (Path file : FileTrees.walk(folder)) {
            if (Files.isRegularFile(file)) {
                // jpackage puts every *.jar on the class path, where the rules must not be. It misses this spelling.
                FileTrees.copy(
                        file, input.resolve(FileTrees.nameWithin(folder, file).replaceFirst("\\.jar$", ".JAR")));
            }
        }
    }

    /** Prepares for a quick start, once all files are there. */
    public void optimize(CdsClassList classes) throws IOException {
        if (platform == BuildPlatform.LINUX) {
            // JavaFX and SQLite look for their libraries here first, which saves unpacking them at each start.
            JarEditor.extract(jar(), input, name -> name.matches("(" + SQLITE_FOLDER + "/)?lib[^/]+\\.so"));
        }
        if (platform == BuildPlatform.MAC) {
            // Writing into a macOS bundle breaks its signature, so only the JDK's classes are archived. That archive
            // still works when the app is moved.
            new ExternalCommand(runtime.resolve("bin/java"))
                    .with("-Xshare:dump")
                    .run();
        } else {
            Files.write(input.resolve(CLASS_LIST), classes.of(jar(), runtime, work));
        }
    }

    static String imageName(PackageIdentity identity) {
        return BuildPlatform.current() == BuildPlatform.MAC ? identity.appName() + ".app" : identity.appFolder();
    }

    /** Returns the app's folder. */
    public Path writeImageTo(Path out) throws IOException {
        Path images = work.resolve("image");
        withContents(jpackage("app-image", images)).run();
        return Files.move(FileTrees.walk(images).get(1), out.resolve(imageName(identity)));
    }

    /** Does for an image on Linux what installing the .deb does. */
    public void install(Path image) throws IOException {
        Path files = image.resolve("lib/app");
        new ExternalCommand(image.resolve("lib/runtime/bin/java"))
                .with("-Xshare:dump", "-XX:SharedClassListFile=" + files.resolve(CLASS_LIST))
                .with("-XX:SharedArchiveFile=" + files.resolve(CLASS_ARCHIVE), "-cp", files.resolve(identity.jarName()))
                .run();
    }

    /** Writes the .msi or the .dmg. Returns false if Windows lacks the WiX tools. */
    boolean writeInstallerTo(Path out, Path image) throws IOException {
        String type = platform == BuildPlatform.WINDOWS ? "msi" : "dmg";
        Path installers = work.resolve("installer");
        JdkTool jpackage = jpackage(type, installers);
        if (identity.isNinegrid()) {
            jpackage.with(
                    "--file-associations",
                    new Templates(identity).write("recording.properties", work.resolve("recording.properties")));
        }
        if (platform == BuildPlatform.WINDOWS) {
            // Java 17's jpackage gives a menu entry to each launcher that this file lists, whatever it is told.
            Path state = image.resolve("app/.jpackage.xml");
            Files.writeString(
                    state, SECOND_LAUNCHER.matcher(Files.readString(state)).replaceAll(""));
            jpackage.with("--app-image", image, "--win-upgrade-uuid", identity.upgradeCode())
                    .with("--win-menu", "--win-menu-group", identity.appName())
                    // A per-user installation needs no administrator, and lets the app write its class archive.
                    .with("--win-per-user-install")
                    // The default folder is the one that holds the player's saves, which uninstalling would delete.
                    .with("--install-dir", "Programs\\" + (identity.isNinegrid() ? "Ninegrid" : identity.debianName()));
        } else {
            // A bundle's file types are set when it is made, so the image cannot be reused.
            withContents(jpackage);
        }
        try {
            jpackage.run();
        } catch (IOException failure) {
            // The advice that jpackage gives in every language.
            if (String.valueOf(failure.getMessage()).contains("wixtoolset.org")) {
                return false;
            }
            throw failure;
        }
        String name =
                "%s-%s-%s.%s".formatted(identity.command(), identity.version(), System.getProperty("os.arch"), type);
        Files.move(FileTrees.walk(installers).get(1), out.resolve(name));
        return true;
    }

    private JdkTool jpackage(String type, Path out) throws IOException {
        var jpackage = new JdkTool("jpackage")
                .with("--type", type, "--dest", out, "--name", identity.appName())
                .with("--app-version", identity.numericVersion(platform), "--icon", icon)
                .with("--vendor", identity.appName(), "--description", identity.appName());
        return platform == BuildPlatform.MAC
                ? jpackage.with("--mac-package-identifier", identity.bundleId())
                : jpackage;
    }

    private JdkTool withContents(JdkTool jpackage) throws IOException {
        jpackage.with("--runtime-image", runtime, "--input", input)
                .with("--main-jar", identity.jarName(), "--main-class", mainClass);
        javaOptions().forEach(option -> jpackage.with("--java-options", option));
        jpackage.with("--java-options", QUICK_START);
        // A second launcher for the command line: a server needs the optimizing compiler, and a Windows program either
        // always has a console or never.
        Path commandLine = Files.write(
                work.resolve("cli.properties"),
                List.of("java-options=" + String.join(" ", javaOptions()), "win-console=true", "win-menu=false"));
        return jpackage.with("--add-launcher", identity.cliName() + "=" + commandLine);
    }

    private List<String> javaOptions() {
        // The app renews a class archive that has gone stale, so that needs no warning.
        var options = new ArrayList<>(List.of("-Xlog:cds=off"));
        if (platform != BuildPlatform.MAC) {
            options.add("-XX:SharedArchiveFile=$APPDIR/" + CLASS_ARCHIVE);
            options.add("-Dninegrid.classArchive=$APPDIR/" + CLASS_ARCHIVE);
        }
        if (platform == BuildPlatform.LINUX) {
            options.add("-Dorg.sqlite.lib.path=$APPDIR/" + SQLITE_FOLDER);
        }
        if (Runtime.version().feature() >= 23) {
            options.addAll(List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        }
        return options;
    }
}
