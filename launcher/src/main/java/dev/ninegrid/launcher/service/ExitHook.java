package dev.ninegrid.launcher.service;

import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.watchdog.TimedShutdown;
import java.util.stream.Stream;
import picocli.CommandLine.ExitCode;

/**
 * Stops a server cleanly when a game's rules, or a library that they use, call {@link System#exit}. The caller's exit
 * code is kept only if everything was saved.
 */
final class ExitHook implements AutoCloseable {
    private final Thread hook;

    ExitHook(GameServer server, QueuedLog log) {
        hook = new Thread(() -> stop(server, log), "exit-hook");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    private static void stop(GameServer server, QueuedLog log) {
        Thread.getAllStackTraces().forEach((thread, stack) -> {
            if (Stream.of(stack).anyMatch(ExitHook::isExit)) {
                TimedShutdown.logError("System.exit was called, so the server stops.", HealthProblem.stackOf(thread));
            }
        });
        server.close();
        log.close();
        if (!server.awaitStop()) {
            // While hooks run, only this can change the exit code.
            Runtime.getRuntime().halt(ExitCode.SOFTWARE);
        }
    }

    private static boolean isExit(StackTraceElement call) {
        return call.getClassName().equals(Runtime.class.getName())
                && call.getMethodName().equals("exit");
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The JVM is already exiting: the hook has stopped the server, and the process ends when it returns.
        }
    }
}
