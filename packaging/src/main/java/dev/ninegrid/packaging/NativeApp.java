package dev.ninegrid.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program with a Java runtime of its own, as jlink and jpackage make it. */
public final class NativeApp {
    /** All of Java SE, since a game's rules may use any of it. */
    private static final String MODULES = "java.se,jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.jdwp.agent,jdk.jfr,"
            + "jdk.localedata,jdk.management,jdk.naming.dns,jdk.net,jdk.unsupported,jdk.zipfs";

    /** The installer's upgrade code: Windows replaces an installed app that has the same one. */
    private static final String UPGRADE_ID = "7c0d5a0e-93f4-4b7e-9d52-6e1f0b8a39c1";

    /** On two cores, the optimizing compiler slows a window's first seconds more than it helps. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:Tier3InvocationThreshold=1000"
            + " -XX:Tier3MinInvocationThreshold=500 -XX:Tier3CompileThreshold=5000";

    private static final String CLASS_ARCHIVE = "classes.jsa";
    private static final String CLASS_LIST = "classes.txt";

    private final BuildPlatform platform = BuildPlatform.current();
    private final Checkout checkout;
    private final ProgramSpec program;
    private final Path work;
    private final Path runtime;
    private final Path input;
    private final Path icon;

    /**
     * The program to package. {@code trainingRun} is a main class that runs it briefly and exits, to find the classes
     * for AppCDS.
     */
    public record ProgramSpec(String name, Path jar, String mainClass, String trainingRun) {
        public static ProgramSpec ninegrid(Checkout checkout) {
            return new ProgramSpec(
                    "Ninegrid", checkout.jar(), "dev.ninegrid.launcher.Main", "dev.ninegrid.packaging.CdsTrainingRun");
        }
    }

    /** Links the runtime, and gathers the app's files in {@code work}. */
    public NativeApp(Checkout checkout, ProgramSpec program, Path work) throws IOException {
        this.checkout = checkout;
        this.program = program;
        this.work = work;
        runtime = work.resolve("runtime");
        input = work.resolve("input");
        icon = IconWriter.write(checkout.icon(), platform, work);
        // bin/java stays, for the nodes of 'ninegrid cluster', the failure dialog and the class archive.
        ExternalCommand.ofJdk("jlink")
                .with("--add-modules", MODULES, "--include-locales=en,zh", "--no-header-files", "--no-man-pages")
                .with("--output", runtime)
                .run();
        FileTrees.copy(program.jar(), input.resolve(jarName()));
        if (platform == BuildPlatform.LINUX) {
            // JavaFX looks beside its jar first, which saves unpacking and hashing them at each start.
            JarEditor.extract(program.jar(), input, name -> name.matches("lib[^/]+\\.so"));
        }
        if (platform == BuildPlatform.MAC) {
            // Writing into a macOS bundle breaks its signature, so only the JDK's classes are archived. That archive
            // still works when the app is moved.
            new ExternalCommand(runtime.resolve("bin/java"))
                    .with("-Xshare:dump")
                    .run();
        } else {
            Files.write(input.resolve(CLASS_LIST), CdsClassList.of(program, runtime, checkout, work));
        }
    }

    void include(Path folder) throws IOException {
        FileTrees.copyContents(folder, input);
    }

    /** Returns the app's folder. */
    public Path writeImageTo(Path out) throws IOException {
        jpackage("app-image", out).run();
        return out.resolve(program.name() + (platform == BuildPlatform.MAC ? ".app" : ""));
    }

    /** Does for an image on Linux what installing the .deb does. */
    public void install(Path image) throws IOException {
        Path files = image.resolve("lib/app");
        new ExternalCommand(image.resolve("lib/runtime/bin/java"))
                .with("-Xshare:dump", "-XX:SharedClassListFile=" + files.resolve(CLASS_LIST))
                .with("-XX:SharedArchiveFile=" + files.resolve(CLASS_ARCHIVE), "-cp", files.resolve(jarName()))
                .run();
    }

    /** The .msi or the .dmg. */
    Path writeInstallerTo(Path out) throws IOException {
        String type = platform == BuildPlatform.WINDOWS ? "msi" : "dmg";
        ExternalCommand jpackage =
                jpackage(type, work).with("--file-associations", checkout.file("recording.properties"));
        if (platform == BuildPlatform.WINDOWS) {
            jpackage.with("--win-menu", "--win-menu-group", program.name(), "--win-upgrade-uuid", UPGRADE_ID)
                    // A per-user installation needs no administrator, and lets the app write its class archive.
                    .with("--win-per-user-install")
                    // The default folder is the one that holds the player's saves, which uninstalling would delete.
                    .with("--install-dir", "Programs\\" + program.name());
        }
        jpackage.run();
        return Files.move(
                work.resolve(program.name() + "-" + appVersion() + "." + type),
                out.resolve("ninegrid-%s-%s.%s".formatted(checkout.version(), System.getProperty("os.arch"), type)));
    }

    private ExternalCommand jpackage(String type, Path out) throws IOException {
        ExternalCommand jpackage = ExternalCommand.ofJdk("jpackage")
                .with("--type", type, "--dest", out, "--name", program.name(), "--app-version", appVersion())
                .with("--vendor", "Ninegrid", "--description", program.name(), "--icon", icon)
                .with("--runtime-image", runtime, "--input", input)
                .with("--main-jar", jarName(), "--main-class", program.mainClass());
        javaOptions().forEach(option -> jpackage.with("--java-options", option));
        jpackage.with("--java-options", QUICK_START);
        // A second launcher for the command line: a server needs the optimizing compiler, and a Windows program either
        // always has a console or never.
        Path commandLine = Files.write(
                work.resolve("cli.properties"),
                List.of("java-options=" + String.join(" ", javaOptions()), "win-console=true", "win-menu=false"));
        jpackage.with("--add-launcher", "ninegrid-cli=" + commandLine);
        return platform == BuildPlatform.MAC ? jpackage.with("--mac-package-identifier", "dev.ninegrid") : jpackage;
    }

    private List<String> javaOptions() {
        // The app renews a class archive that has gone stale, so that needs no warning.
        var options = new ArrayList<>(List.of("-Xlog:cds=off"));
        if (platform != BuildPlatform.MAC) {
            options.add("-XX:SharedArchiveFile=$APPDIR/" + CLASS_ARCHIVE);
            options.add("-Dninegrid.classArchive=$APPDIR/" + CLASS_ARCHIVE);
        }
        if (Runtime.version().feature() >= 23) {
            options.addAll(List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        }
        return options;
    }

    /** Installers accept only numeric versions, and on macOS jpackage refuses a first number of 0. */
    private String appVersion() throws IOException {
        String[] parts = checkout.version().replaceFirst("-.*", "").split("\\.", 2);
        return (Integer.parseInt(parts[0]) + (platform == BuildPlatform.MAC ? 1 : 0)) + "." + parts[1];
    }

    private String jarName() {
        return String.valueOf(program.jar().getFileName());
    }
}
