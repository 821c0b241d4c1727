package dev.ninegrid.launcher.service;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Turns SIGTERM, SIGHUP and Ctrl+C into a request to stop, so that the command returns normally with its own exit code.
 * With a shutdown hook the JVM would exit with 143 or 130, which a service manager treats as a failure.
 */
public final class StopSignals implements AutoCloseable {
    private final Map<String, Object> earlierHandlers = new HashMap<>();
    private final Runnable once;

    /** {@code stop} runs at most once, on a thread of its own. */
    public StopSignals(Runnable stop) {
        var asked = new AtomicBoolean();
        once = () -> {
            if (!asked.getAndSet(true)) {
                stop.run();
            }
        };
        try {
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(once);
            Object handler = MethodHandleProxies.asInterfaceInstance(
                    Class.forName("sun.misc.SignalHandler"), MethodHandles.dropArguments(run, 0, Object.class));
            for (String signal : List.of("TERM", "INT", "HUP")) {
                install(signal, handler).ifPresent(earlier -> earlierHandlers.put(signal, earlier));
            }
        } catch (ReflectiveOperationException noSignals) {
            Runtime.getRuntime().addShutdownHook(new Thread(once, "shutdown"));
        }
    }

    /** Takes the end of this input as one more signal. */
    void stopAtEndOf(InputStream input) {
        var reader = new Thread(
                () -> {
                    try {
                        input.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException broken) {
                        // Treated as its end.
                    }
                    once.run();
                },
                "stop-on-eof");
        reader.setDaemon(true);
        reader.start();
    }

    // Uses reflection, because javac warns about every use of sun.misc.Signal, and Java offers no replacement.
    private static Optional<Object> install(String name, Object handler) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        try {
            return Optional.of(signal.getMethod("handle", signal, Class.forName("sun.misc.SignalHandler"))
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler));
        } catch (InvocationTargetException notOnThisSystem) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        try {
            for (Map.Entry<String, Object> earlier : earlierHandlers.entrySet()) {
                install(earlier.getKey(), earlier.getValue());
            }
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("The signal handlers could be set, but not put back.", impossible);
        }
    }
}
