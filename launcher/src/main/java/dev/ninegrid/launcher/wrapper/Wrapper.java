package dev.ninegrid.launcher.wrapper;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the engine that a project records. It stays in this process, so that signals and JVM options reach it. */
public final class Wrapper {
    /** The system property that tells the engine which build it is. */
    public static final String VERSION_PROPERTY = "ninegrid.engineVersion";

    /** The classes of the wrapper's jar. */
    public static final List<Class<?>> CLASSES =
            List.of(Wrapper.class, EngineClassPath.class, EngineFolder.class, Maven.class);

    private Wrapper() {}

    public static void main(String[] arguments) throws ReflectiveOperationException, URISyntaxException {
        ClassLoader loader;
        try {
            loader = engineLoader();
        } catch (IOException failure) {
            // The subclasses' messages are only a file's name.
            System.err.println(failure.getClass() == IOException.class ? failure.getMessage() : failure);
            System.exit(1);
            return;
        }
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass("dev.ninegrid.launcher.Main")
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments);
    }

    private static ClassLoader engineLoader() throws IOException, URISyntaxException {
        Path ownJar = Path.of(Wrapper.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        var engine = new EngineFolder(ownJar.resolveSibling(EngineFolder.NAME));
        String version = engine.version();
        List<Path> jars = EngineClassPath.resolve(engine, version);
        System.setProperty(VERSION_PROPERTY, version);
        // For the commands that start other processes, or that package the engine.
        System.setProperty(
                "java.class.path", jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        var urls = new URL[jars.size()];
        for (int index = 0; index < urls.length; index++) {
            urls[index] = jars.get(index).toUri().toURL();
        }
        return new URLClassLoader(urls, Wrapper.class.getClassLoader());
    }
}
