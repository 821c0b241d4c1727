package dev.ninegrid.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real {@code ninegrid} script, with mocks of Java and Maven. {@code .ci/first-build} runs it with the real ones. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has ninegrid.cmd")
class StartScriptTest {
    @TempDir
    private Path folder;

    @Test
    void rebuildLeavesARunningProcessItsJar() throws Exception {
        Path root = Files.createDirectory(folder.resolve("a checkout"));
        Files.copy(Path.of("../ninegrid"), root.resolve("ninegrid"));
        Path source = Files.createDirectories(root.resolve("launcher/src/main")).resolve("source");
        Files.createFile(root.resolve("pom.xml"));
        Files.createFile(root.resolve("launcher/pom.xml"));
        mock("mvn", """
                rm -rf launcher/target
                mkdir launcher/target
                cp launcher/src/main/source launcher/target/ninegrid.jar""");
        // Like a JVM that loads a resource, it opens its jar by name long after it has started.
        mock("java", """
                case $1 in
                    -version) echo 'openjdk version "17"' ;;
                    --list-modules) echo jdk.compiler ;;
                    -jar) echo running; read -r line; cat "$2" ;;
                esac""");
        Files.writeString(source, "first build");
        Process server = start(root);

        Files.writeString(source, "second build");
        Files.setLastModifiedTime(root.resolve("launcher/target/ninegrid.jar"), FileTime.fromMillis(0));

        assertEquals("second build", finish(start(root)));
        assertEquals("first build", finish(server));
        finish(start(root));
        try (Stream<Path> kept = Files.list(root.resolve(".running"))) {
            assertEquals(1, kept.count(), "The jars of processes that have ended are deleted at the next start");
        }
    }

    private void mock(String command, String script) throws IOException {
        Path file = Files.createDirectories(folder.resolve("bin")).resolve(command);
        assertTrue(
                Files.writeString(file, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true));
    }

    private Process start(Path root) throws IOException {
        var script = new ProcessBuilder("sh", root.resolve("ninegrid").toString());
        script.environment().put("JAVA_HOME", folder.toString());
        script.environment().put("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
        script.environment().remove("NINEGRID_OPTS");
        Process process = script.start();
        assertEquals("running", process.inputReader(UTF_8).readLine());
        return process;
    }

    private static String finish(Process process) throws IOException, InterruptedException {
        process.getOutputStream().close();
        String jar = process.inputReader(UTF_8).readLine();
        assertEquals(0, process.waitFor());
        return jar;
    }
}
