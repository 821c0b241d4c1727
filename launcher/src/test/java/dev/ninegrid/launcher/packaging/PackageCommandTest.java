package dev.ninegrid.launcher.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.NinegridCommand;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.testing.TinyMap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the zips from a stand-in for the engine, which keeps it quick. {@code .ci/shipped-game} plays real ones. */
@Tag("slow")
class PackageCommandTest {
    private static final String PLAYER = "moon-farm-1.0.zip";
    private static final String SERVER = "moon-farm-server-1.0.zip";

    @TempDir
    Path folder;

    private final StringWriter errors = new StringWriter();
    private final String repositoryBefore = System.getProperty("maven.repo.local");
    private Path game;
    private Path out;
    private List<Path> engine;

    @BeforeEach
    void writeGameAndEngine() throws IOException {
        game = Files.createDirectories(folder.resolve("my game/maps")).getParent();
        out = folder.resolve("out");
        TinyMap.write(game.resolve("maps/MARKER_map.tmx"));
        Files.writeString(game.resolve("game.json"), """
                {"version": 1, "id": "moon_farm", "title": "Ada's Moon", "start": "MARKER_map",
                 "items": {"key": {"name": "MARKER_item"}}}""");
        for (String name : List.of(".env", ".git/config", "src/test/A.java", "data/ninegrid.db", "maps/notes.txt")) {
            Files.createDirectories(game.resolve(name).getParent());
            Files.writeString(game.resolve(name), "PRIVATE_file");
        }
        engine = List.of(
                jar("a.jar", "dev/ninegrid/Own.class", "dev/ninegrid/assets/GemHunt.class", "META-INF/services/S"),
                jar("b.jar", "org/apache/pekko/actor/ActorSystem.class", "scala/A.class", "META-INF/NOTICE"),
                jar("c.jar", "javafx/A.class", "libglass.so", "META-INF/services/S"),
                jar("d.jar", "org/sqlite/native/Linux/x86_64/a", "org/sqlite/native/Mac/aarch64/a"),
                jar("e.jar", "org/sqlite/native/Windows/x86_64/a"));
        var javaFx = new Properties();
        try (InputStream in = getClass().getResourceAsStream("/javafx.properties")) {
            javaFx.load(in);
        }
        for (String system : List.of("linux", "win", "mac", "mac-aarch64", "linux-aarch64")) {
            jar(
                    "m2/org/openjfx/javafx-graphics/%1$s/javafx-graphics-%1$s-%2$s.jar"
                            .formatted(javaFx.get("javafx.version"), system),
                    system + ".dll");
        }
        System.setProperty("maven.repo.local", folder.resolve("m2").toString());
    }

    @AfterEach
    void restoreRepository() {
        System.getProperties().compute("maven.repo.local", (key, value) -> repositoryBefore);
    }

    @Test
    void packagesHoldWhatTheirUserNeedsAndNothingElse() throws IOException {
        assertEquals(0, run(), errors::toString);

        String player = contentsOf(PLAYER);
        String server = contentsOf(SERVER);
        for (String both : List.of(player, server)) {
            assertTrue(both.contains("MARKER_item") && both.contains("product/game/maps/MARKER_map.tmx"));
            assertTrue(both.contains("GNU LESSER GENERAL PUBLIC LICENSE") && both.contains("META-INF/NOTICE in the"));
            assertTrue(both.contains("from a.jar\nfrom c.jar"), "Service files are joined");
            assertFalse(both.contains("PRIVATE_file") || both.contains("GemHunt.class"));
        }
        assertTrue(player.contains("win.dll") && player.contains("Ada's Moon.command"));
        assertFalse(player.contains("ActorSystem") || player.contains("scala/A"));
        assertTrue(server.contains("ActorSystem") && server.contains("/opt/moon-farm-server/moon-farm server"));
        assertTrue(server.contains(".dockerignore") && server.contains("\n*\n!moon-farm\n!moon-farm.jar\n!product\n"));
        assertFalse(server.contains("javafx/A") || server.contains("libglass"));
    }

    @Test
    void clientOnlyPackageHoldsNothingOfTheGamesFiles() throws IOException {
        assertEquals(0, run("--client-only", "--server", "play.example.org"), errors::toString);

        assertTrue(contentsOf(PLAYER).contains("play.example.org"));
        assertFalse(contentsOf(PLAYER).contains("MARKER"));
        assertTrue(contentsOf(SERVER).contains("MARKER_item"));
    }

    @Test
    void clientOnlyRunWarnsOfEarlierPackagesThatItLeaves() {
        assertEquals(0, run("--app-version=0.9"), errors::toString);
        assertEquals(0, run("--client-only"), errors::toString);

        assertTrue(errors.toString().contains("moon-farm-0.9.zip is from an earlier run"), errors::toString);
        assertFalse(errors.toString().contains(PLAYER + " is from an earlier run"), errors::toString);
    }

    @Test
    void replacesOnlyItsOwnFiles() throws IOException {
        Files.createDirectories(out);
        Files.writeString(out.resolve("notes.txt"), "mine");
        Files.writeString(out.resolve(SERVER), "mine");

        assertEquals(1, run());
        assertTrue(errors.toString().contains(SERVER + " is in the way"), errors::toString);
        assertEquals("mine", Files.readString(out.resolve(SERVER)));
        assertEquals(Set.of("notes.txt", SERVER), Set.of(out.toFile().list()));

        Files.delete(out.resolve(SERVER));
        assertEquals(0, run());
        assertEquals(0, run(), errors::toString);
        assertEquals("mine", Files.readString(out.resolve("notes.txt")));
    }

    @Test
    void appFolderIsKeptOnceSomebodyHasAddedAFile() throws IOException {
        try (var output = new OutputFolder(out)) {
            Files.writeString(output.work("finished/App").resolve("launcher"), "");
            output.publish(output.work("finished"));
        }
        Files.writeString(out.resolve("App/classes.jsa"), "");
        try (var output = new OutputFolder(out)) {
            output.requireReplaceable("App");
            Files.writeString(out.resolve("App/readme"), "");
            assertThrows(IOException.class, () -> output.requireReplaceable("App"));
        }
    }

    @Test
    void mistakesAreReportedBeforeAnythingIsWritten() throws IOException {
        assertEquals(2, run("--app-version", "../1"));
        Files.writeString(game.resolve("pom.xml"), "<project/>");
        assertEquals(1, run());

        assertTrue(errors.toString().contains("mvn package"), errors::toString);
        assertFalse(Files.exists(out));
    }

    private int run(String... flags) {
        var writer = new PrintWriter(errors, true);
        var terminal = new Terminal(InputStream.nullInputStream(), writer, writer);
        return NinegridCommand.commandLine(terminal)
                .addSubcommand("trial", new PackageCommand(terminal, engine))
                .registerConverter(ServerAddress.class, ServerAddress::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setErr(writer)
                .execute(Stream.concat(
                                Stream.of("trial", game.toString(), "--out=" + out, "--only=zip,server"),
                                Stream.of(flags))
                        .toArray(String[]::new));
    }

    private Path jar(String name, String... entries) throws IOException {
        Path jar = folder.resolve(name);
        Files.createDirectories(jar.getParent());
        try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String entry : entries) {
                zip.putNextEntry(new ZipEntry(entry));
                zip.write(("from " + name).getBytes(UTF_8));
            }
        }
        return jar;
    }

    private String contentsOf(String zip) throws IOException {
        return unpacked(Files.readAllBytes(out.resolve(zip)));
    }

    /** Every name and byte in a zip, and in the jars inside it. */
    private static String unpacked(byte[] zip) throws IOException {
        var text = new StringBuilder();
        try (var in = new ZipInputStream(new ByteArrayInputStream(zip))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                byte[] bytes = in.readAllBytes();
                text.append(entry.getName())
                        .append(entry.getName().endsWith(".jar") ? unpacked(bytes) : new String(bytes, UTF_8));
            }
        }
        return text.toString();
    }
}
