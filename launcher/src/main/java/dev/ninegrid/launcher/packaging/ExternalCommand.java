package dev.ninegrid.launcher.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One call of another program. */
final class ExternalCommand {
    private final ProcessBuilder builder = new ProcessBuilder(new ArrayList<>()).redirectErrorStream(true);

    ExternalCommand(Object program) {
        with(program);
    }

    ExternalCommand with(Object... arguments) {
        return withAll(List.of(arguments));
    }

    ExternalCommand withAll(List<?> arguments) {
        arguments.forEach(argument -> builder.command().add(argument.toString()));
        return this;
    }

    ExternalCommand withVariables(Map<String, String> variables) {
        builder.environment().putAll(variables);
        return this;
    }

    /** Runs the program and returns its output. If it fails, the exception contains the output. */
    String run() throws IOException {
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("This failed: " + String.join(" ", builder.command()) + "\n" + output);
        }
        return output;
    }

    /** Whether a program of this name is on the PATH of a Unix system. */
    static boolean exists(String name) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(folder -> new File(folder, name).canExecute());
    }
}
