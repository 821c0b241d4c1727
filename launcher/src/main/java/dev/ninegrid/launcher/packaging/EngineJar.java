package dev.ninegrid.launcher.packaging;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The whole engine as one jar, from which each package's jar is cut. */
public final class EngineJar {
    static final String MAIN_CLASS = "dev.ninegrid.launcher.Main";

    private static final Predicate<String> CLUSTER = matching(
            "(org/(apache/pekko|agrona|reactivestreams)|scala|com/(typesafe|hierynomus))/.*|(reference|version)\\.conf");

    /** Gem Hunt, and the sources and Javadoc that a new project gets. */
    private static final Predicate<String> NINEGRID_ONLY =
            matching("dev/ninegrid/(assets|launcher/project/kit)/.*|META-INF/services/dev\\.ninegrid\\.api\\.Game");

    private static final Predicate<String> JAVAFX_NATIVE = matching("[^/]+\\.(so|dll|dylib)");
    private static final Predicate<String> JAVAFX = JAVAFX_NATIVE.or(matching(
            "(javafx|com/sun/(glass|javafx|marlin|openpisces|pisces|prism|scenario|util))/.*|javafx[.-][^/]+"));
    private static final Predicate<String> THEME = matching("atlantafx/.*");
    private static final Predicate<String> SQLITE_NATIVE = matching("org/sqlite/native/.+");
    private static final Predicate<String> NETTY_NATIVE = matching("META-INF/native/.+");

    /** The systems for which JavaFX exists. */
    private static final Predicate<String> DESKTOP_SQLITE =
            matching("org/sqlite/native/((Linux|Mac)/(x86_64|aarch64)|Windows/x86_64)/.*");

    private final Path jar;
    private final List<String> names;
    private final Predicate<String> unused;

    private EngineJar(Path jar, PackageIdentity identity) throws IOException {
        this.jar = jar;
        names = JarEditor.names(jar);
        unused = identity.isNinegrid() ? name -> false : NINEGRID_ONLY;
    }

    /** Takes one jar as it is, and merges several into {@code work}. */
    public static EngineJar of(List<Path> classPath, PackageIdentity identity, Path work) throws IOException {
        for (Path entry : classPath) {
            if (!Files.isRegularFile(entry)) {
                throw new IOException("Packages are made from Ninegrid's jars, but " + entry
                        + " on the class path is not one. Run the 'ninegrid' script.");
            }
        }
        return new EngineJar(
                classPath.size() == 1
                        ? classPath.get(0)
                        : JarMerger.merge(classPath, manifest(), work.resolve("engine.jar")),
                identity);
    }

    static List<Path> runningClassPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of)
                .toList();
    }

    static String version() {
        return Objects.requireNonNullElse(EngineJar.class.getPackage().getImplementationVersion(), "0.0.0");
    }

    private static Manifest manifest() {
        var manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.putValue("Manifest-Version", "1.0");
        attributes.putValue("Main-Class", MAIN_CLASS);
        attributes.putValue("Implementation-Version", version());
        attributes.putValue("Multi-Release", "true");
        attributes.putValue("Enable-Native-Access", "ALL-UNNAMED");
        return manifest;
    }

    private static Predicate<String> matching(String pattern) {
        return Pattern.compile(pattern).asMatchPredicate();
    }

    Path file() {
        return jar;
    }

    boolean hasCluster() {
        return names.contains("org/apache/pekko/actor/ActorSystem.class");
    }

    boolean hasWindow() {
        return names.stream().anyMatch(JAVAFX_NATIVE);
    }

    /** False for the jar of an installed app. */
    boolean runsOnEverySystem() {
        return Stream.of("Linux", "Mac", "Windows")
                .allMatch(system -> names.stream().anyMatch(name -> name.startsWith("org/sqlite/native/" + system)));
    }

    Path writeServerJar(Path target) throws IOException {
        return JarEditor.copyWithout(jar, target, unused.or(JAVAFX).or(THEME));
    }

    /** For every desktop, with the native libraries of these JavaFX jars in place of this system's. */
    Path writePortableJar(Path target, List<Path> javaFx) throws IOException {
        JarEditor.copyWithout(
                jar, target, unused.or(CLUSTER).or(JAVAFX_NATIVE).or(SQLITE_NATIVE.and(DESKTOP_SQLITE.negate())));
        JarEditor.add(target, javaFx, name -> true);
        return target;
    }

    /** For this system only. */
    public Path writeAppJar(Path target) throws IOException {
        return JarEditor.copyWithout(
                jar, target, unused.or(CLUSTER).or(foreignNatives(BuildPlatform.current(), BuildPlatform.isArm())));
    }

    /** Adds JavaFX alone to a jar, for the bare window that starting times are compared with. */
    public void addJavaFxTo(Path target) throws IOException {
        JarEditor.add(target, List.of(jar), JAVAFX);
    }

    static Predicate<String> foreignNatives(BuildPlatform platform, boolean arm) {
        String sqlite = switch (platform) {
                    case LINUX -> "/Linux/";
                    case WINDOWS -> "/Windows/";
                    case MAC -> "/Mac/";
                }
                + (arm ? "aarch64/" : "x86_64/");
        String extension = switch (platform) {
            case LINUX -> ".so";
            case WINDOWS -> ".dll";
            case MAC -> ".dylib";
        };
        String netty = (arm ? "aarch_64" : "x86_64") + extension;
        return SQLITE_NATIVE
                .and(name -> !name.contains(sqlite))
                .or(JAVAFX_NATIVE.and(name -> !name.endsWith(extension)))
                .or(NETTY_NATIVE.and(name -> !name.endsWith(netty)));
    }
}
