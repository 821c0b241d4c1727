package dev.ninegrid.fx.workbench.chart;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Chooses round numbers for an axis, and formats them. */
public final class AxisScale {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long[] CLOCK_STEP_SECONDS = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1_800};
    private static final long MICROS_PER_HOUR = 3_600 * MICROS_PER_SECOND;

    private AxisScale() {}

    /** The smallest round number that is at least a positive value. Its half is round too. */
    public static double top(double value) {
        return roundUp(value, 1, 2, 4, 6, 10);
    }

    /** The smallest of 1, 2, 5, 10, 20 and so on that is at least a positive value. */
    public static double step(double value) {
        return roundUp(value, 1, 2, 5, 10);
    }

    /** The smallest step that is round on a clock, and at least this long. Both are in microseconds. */
    public static long clockStep(double micros) {
        return LongStream.of(CLOCK_STEP_SECONDS)
                .map(seconds -> seconds * MICROS_PER_SECOND)
                .filter(step -> step >= micros)
                .findFirst()
                .orElseGet(() -> Math.round(step(Math.max(1, micros / MICROS_PER_HOUR))) * MICROS_PER_HOUR);
    }

    private static double roundUp(double value, double... mantissas) {
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        return DoubleStream.of(mantissas)
                .map(mantissa -> mantissa * power)
                .filter(round -> round >= value)
                .findFirst()
                .orElse(value);
    }

    /** About three significant digits, without trailing zeros. */
    public static String format(double value) {
        String pattern = value >= 100 ? "#,##0" : value >= 10 ? "0.#" : "0.##";
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }
}
