package dev.ninegrid.server.watchdog;

import java.lang.management.ManagementFactory;

/** Tells whether a Java debugger can attach to this process. If so, a stalled thread may just be at a breakpoint. */
public final class JavaDebugger {
    private JavaDebugger() {}

    public static boolean mayBeAttached() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.startsWith("-agentlib:jdwp") || option.startsWith("-Xrunjdwp"));
    }
}
