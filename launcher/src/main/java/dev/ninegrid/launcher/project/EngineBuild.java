package dev.ninegrid.launcher.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.ninegrid.launcher.wrapper.EngineFolder;
import dev.ninegrid.launcher.wrapper.Wrapper;
import dev.ninegrid.protocol.ContentHash;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A full {@code ninegrid.jar}, from which the small jars of a project are cut. */
public final class EngineBuild {
    /** Where the build puts the API's and the test kit's jars, and the lists of libraries. */
    static final String KIT = "dev/ninegrid/launcher/project/kit/";

    private static final String BUNDLED_GAME = "dev/ninegrid/assets/";
    private static final int HASH_BYTES = 5;

    /** A fixed time, so that the same build gives the same bytes, and Git sees no change. */
    private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final Path jar;
    private final String release;
    private final String hash;

    private EngineBuild(Path jar, String release, String hash) {
        this.jar = jar;
        this.release = release;
        this.hash = hash;
    }

    public static EngineBuild running() throws IOException {
        try {
            return of(Path.of(EngineBuild.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()));
        } catch (URISyntaxException unreadable) {
            throw new IOException("Ninegrid cannot find its own jar. Move it to a local folder.", unreadable);
        }
    }

    public static EngineBuild of(Path jar) throws IOException {
        if (!Files.isRegularFile(jar)) {
            throw incomplete();
        }
        try (var zip = new ZipFile(jar.toFile());
                var api = new JarInputStream(new ByteArrayInputStream(read(zip, KIT + EngineFolder.API + ".jar")))) {
            // The zip's own checksums spare reading the files, which matters when a game starts.
            String listing = ownEntries(zip).stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(entry -> entry.getName() + " " + entry.getSize() + " " + entry.getCrc())
                    .collect(Collectors.joining("\n"));
            ByteString hash = ContentHash.of(ByteString.copyFromUtf8(listing));
            return new EngineBuild(
                    jar,
                    api.getManifest().getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION),
                    HexFormat.of().formatHex(hash.toByteArray(), 0, HASH_BYTES));
        }
    }

    /** The release with a hash of this build, since Maven's cache assumes that a version never changes. */
    public String version() {
        return release + "-" + hash;
    }

    byte[] kitFile(String name) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return read(zip, KIT + name);
        }
    }

    String kitText(String name) throws IOException {
        // Only the ASCII in these files is used, and their heading may be in any encoding.
        return new String(kitFile(name), UTF_8);
    }

    /** All of Ninegrid's own files that are in neither the API nor the test kit. */
    byte[] runtimeJar() throws IOException {
        var elsewhere = new HashSet<String>();
        for (String artifact : List.of(EngineFolder.API, EngineFolder.TESTKIT)) {
            try (var in = new ZipInputStream(new ByteArrayInputStream(kitFile(artifact + ".jar")))) {
                for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                    elsewhere.add(entry.getName());
                }
            }
        }
        return jarOf(
                name -> !elsewhere.contains(name) && !name.startsWith(KIT), Map.of("Implementation-Version", release));
    }

    byte[] wrapperJar() throws IOException {
        Set<String> classes = Wrapper.CLASSES.stream()
                .map(type -> type.getName().replace('.', '/') + ".class")
                .collect(Collectors.toSet());
        return jarOf(
                classes::contains,
                Map.of("Main-Class", Wrapper.class.getName(), "Enable-Native-Access", "ALL-UNNAMED"));
    }

    private byte[] jarOf(Predicate<String> wanted, Map<String, String> attributes) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.keySet().stream()
                .sorted()
                .forEach(name -> manifest.getMainAttributes().putValue(name, attributes.get(name)));
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipFile(jar.toFile());
                var out = new ZipOutputStream(bytes)) {
            out.putNextEntry(entryNamed(JarFile.MANIFEST_NAME));
            manifest.write(out);
            for (ZipEntry entry : ownEntries(zip)) {
                if (wanted.test(entry.getName())) {
                    out.putNextEntry(entryNamed(entry.getName()));
                    out.write(read(zip, entry.getName()));
                }
            }
        }
        return bytes.toByteArray();
    }

    private static ZipEntry entryNamed(String name) {
        var entry = new ZipEntry(name);
        entry.setTimeLocal(ENTRY_TIME);
        return entry;
    }

    private static List<? extends ZipEntry> ownEntries(ZipFile zip) {
        return zip.stream()
                .filter(entry -> entry.getName().startsWith("dev/ninegrid/")
                        ? !entry.getName().startsWith(BUNDLED_GAME)
                        : entry.getName().equals("logback.xml"))
                .sorted(Comparator.comparing(ZipEntry::getName))
                .toList();
    }

    private static byte[] read(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw incomplete();
        }
        try (InputStream in = zip.getInputStream(entry)) {
            return in.readAllBytes();
        }
    }

    private static IOException incomplete() {
        return new IOException("Only a full copy of Ninegrid can create or upgrade a project, and a project's own"
                + " engine is not one. Run this command with a download of Ninegrid, or with the script in its"
                + " checkout.");
    }
}
