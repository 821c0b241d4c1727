package dev.ninegrid.fx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class RendererShutdownFilterTest {
    @Test
    void dropsTheRejectedFrameAndKeepsOtherTraces() {
        var written = new ByteArrayOutputStream();
        var filter = new RendererShutdownFilter(new PrintStream(written, true, UTF_8));

        new RejectedExecutionException("Task rejected from com.sun.javafx.tk.quantum.QuantumRenderer@1")
                .printStackTrace(filter);
        assertEquals("", written.toString(UTF_8));

        new RejectedExecutionException("存档").printStackTrace(filter);
        String trace = written.toString(UTF_8);
        assertTrue(trace.contains("存档") && trace.contains("\tat "), trace);
    }
}
