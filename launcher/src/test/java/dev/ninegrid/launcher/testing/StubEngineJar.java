package dev.ninegrid.launcher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.launcher.project.EngineBuild;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A tiny jar with the layout of a full {@code ninegrid.jar}, which does not exist yet when the tests run. */
public final class StubEngineJar {
    private static final String KIT = "dev/ninegrid/launcher/project/kit/";

    private StubEngineJar() {}

    /** Writes an engine whose only class has {@code code} as its content. */
    public static EngineBuild write(Path jar, String release, String code) throws IOException {
        var files = new HashMap<String, byte[]>();
        for (String artifact : List.of("api", "testkit")) {
            String own = "dev/ninegrid/" + artifact + "/Type.class";
            files.put(own, new byte[0]);
            byte[] manifest = ("Manifest-Version: 1.0\nImplementation-Version: " + release + "\n").getBytes(UTF_8);
            for (String ending : List.of(".jar", "-sources.jar", "-javadoc.jar")) {
                files.put(
                        KIT + "ninegrid-" + artifact + ending,
                        zip(Map.of("META-INF/MANIFEST.MF", manifest, own, new byte[0])));
            }
        }
        byte[] libraries = """
                   org.slf4j:slf4j-api:jar:2.0.1:compile -- module org.slf4j
                   io.netty:native:jar:linux-x86_64:4.2.Final:runtime
                   org.openjfx:javafx-base:jar:21:compile
                   org.openjfx:javafx-base:jar:mac:21:compile
                """.getBytes(UTF_8);
        files.put(KIT + "libraries.txt", libraries);
        files.put(KIT + "testkit-libraries.txt", libraries);
        files.put("dev/ninegrid/server/Engine.class", code.getBytes(UTF_8));
        files.put("dev/ninegrid/assets/game.json", new byte[0]);
        files.put("io/netty/Library.class", new byte[0]);
        return EngineBuild.of(Files.write(jar, zip(files)));
    }

    private static byte[] zip(Map<String, byte[]> files) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipOutputStream(bytes)) {
            // Sorting puts a manifest first, where readers expect it.
            for (String name : files.keySet().stream().sorted().toList()) {
                var entry = new ZipEntry(name);
                entry.setTime(0);
                out.putNextEntry(entry);
                out.write(files.get(name));
            }
        }
        return bytes.toByteArray();
    }
}
