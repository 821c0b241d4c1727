package dev.ninegrid.launcher.packaging;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** One call of jlink or jpackage. It runs in this process, where no code page or shell can alter a title. */
final class JdkTool {
    private final ToolProvider tool;
    private final List<String> arguments = new ArrayList<>();

    JdkTool(String name) throws IOException {
        tool = find(name);
    }

    static ToolProvider find(String name) throws IOException {
        return ToolProvider.findFirst(name)
                .orElseThrow(() -> new IOException("The app is built with " + name + ", which the Java in "
                        + System.getProperty("java.home") + " lacks. Install a whole JDK and set JAVA_HOME to it, or"
                        + " leave out the app with --only zip,server."));
    }

    JdkTool with(Object... more) {
        Stream.of(more).map(Object::toString).forEach(arguments::add);
        return this;
    }

    /** If the tool fails, the exception contains its output. */
    void run() throws IOException {
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);
        if (tool.run(writer, writer, arguments.toArray(String[]::new)) != 0) {
            throw new IOException(tool.name() + " failed: " + output.toString().strip());
        }
    }
}
