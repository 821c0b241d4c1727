package dev.ninegrid.fx.workbench.chart;

import static dev.ninegrid.fx.language.UiText.tr;

import java.time.Duration;
import java.util.function.IntFunction;

/**
 * The horizontal axis of a {@link ColumnChart}.
 *
 * @param label names a column by its age, which is 0 for the newest
 */
public record TimeAxis(int columns, int columnsPerTick, IntFunction<String> label) {
    /** An axis that counts seconds back from now. */
    public static TimeAxis ofSeconds(Duration span, Duration column, Duration tick) {
        return new TimeAxis(
                (int) span.dividedBy(column),
                (int) tick.dividedBy(column),
                age -> age == 0 ? tr("now") : tr("−%s s", AxisScale.format(age * (column.toMillis() / 1e3))));
    }
}
