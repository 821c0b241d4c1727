package dev.ninegrid.launcher.product;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.launcher.testing.CommandRun;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in a copy of the engine that has neither Gem Hunt nor the cluster's libraries. */
@Tag("slow")
class LeftOutModulesTest {
    @Test
    void commandsSayWhatIsMissing(@TempDir Path data) throws Exception {
        var jars = new ArrayList<URL>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            jars.add(Path.of(entry).toUri().toURL());
        }
        try (var engine = new SmallEngine(jars.toArray(URL[]::new))) {
            engine.assertPrints("has no bundled game", "server", "--port", 0, "--data", data);
            engine.assertPrints("has no bundled game", "simulate");
            engine.assertPrints("cannot run a cluster", "server", "--roles", "gate", "--data", data);
            engine.assertPrints("cannot run a cluster", "cluster", "--data", data);
        }
    }

    private static final class SmallEngine extends URLClassLoader {
        SmallEngine(URL[] jars) {
            super(jars, getPlatformClassLoader());
        }

        void assertPrints(String message, Object... arguments) throws ReflectiveOperationException {
            String run = loadClass(CommandRun.class.getName())
                    .getMethod("of", Object[].class)
                    .invoke(null, (Object) arguments)
                    .toString();
            assertTrue(run.contains(message), run);
        }

        private static boolean isLeftOut(String name) {
            return name.matches("(dev.ninegrid.assets|org.apache.pekko|scala)\\W.*");
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (isLeftOut(name)) {
                throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
        }

        @Override
        public URL findResource(String name) {
            return isLeftOut(name) ? null : super.findResource(name);
        }
    }
}
