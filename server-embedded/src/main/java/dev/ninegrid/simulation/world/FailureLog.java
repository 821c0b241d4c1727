package dev.ninegrid.simulation.world;

import dev.ninegrid.server.game.rules.HandlerFaultListener;
import dev.ninegrid.server.game.rules.HandlerId;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects failures while zones run, so that they are thrown only once the frame is complete. */
final class FailureLog implements HandlerFaultListener {
    private static final Pattern ENGINE_CLASS = Pattern.compile("dev\\.ninegrid\\.(server|api)\\..*");
    private static final Pattern PARTICULARS = Pattern.compile("'[^']*'|\\d+");

    private final Queue<Failure> failures = new ArrayDeque<>();
    private final LongSupplier frame;
    private final IntSupplier runningZone;
    private final Consumer<HandlerId> coverage;
    private @Nullable HandlerId lastCalled;
    private long handlerCalls;

    FailureLog(LongSupplier frame, IntSupplier runningZone, Consumer<HandlerId> coverage) {
        this.frame = frame;
        this.runningZone = runningZone;
        this.coverage = coverage;
    }

    @Override
    public void handlerCalled(HandlerId handler) {
        lastCalled = handler;
        handlerCalls++;
        coverage.accept(handler);
    }

    long handlerCalls() {
        return handlerCalls;
    }

    @Override
    public void report(String message, @Nullable Throwable cause) {
        // Handlers never nest, so the one that has thrown is the last that was called.
        String signature = cause == null
                ? PARTICULARS.matcher(message).replaceAll("_")
                : lastCalled + ": " + Failure.signatureOf(cause, FailureLog::isGameCode);
        add(Failure.Kind.HANDLER, signature, message, runningZone.getAsInt(), cause);
    }

    private static boolean isGameCode(StackTraceElement frame) {
        return frame.getModuleName() == null
                && !ENGINE_CLASS.matcher(frame.getClassName()).matches();
    }

    void add(Failure.Kind kind, String signature, String message, int zone, @Nullable Throwable cause) {
        failures.add(new Failure(kind, signature, message, frame.getAsLong(), zone, cause));
    }

    void throwNext() {
        if (!failures.isEmpty()) {
            throw new FailureError(failures.remove());
        }
    }
}
