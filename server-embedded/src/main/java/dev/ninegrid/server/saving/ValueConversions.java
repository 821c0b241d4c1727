package dev.ninegrid.server.saving;

import java.util.Optional;

/** Converts attribute values between types, but only if converting back would give the original value. */
public final class ValueConversions {
    private ValueConversions() {}

    /** Empty if anything would be lost. A flag counts as 0 or 1. */
    public static Optional<Object> lossless(Object value, Class<?> type) {
        return type.isInstance(value)
                ? Optional.of(value)
                : convert(value, type)
                        .filter(converted ->
                                convert(converted, value.getClass()).equals(Optional.of(value))
                                        || isSameNumber(value, converted));
    }

    /** The text "42" converts to the decimal 42.0, although that converts back to "42.0". */
    private static boolean isSameNumber(Object value, Object converted) {
        return value instanceof String text
                && converted instanceof Double number
                && text.equals(Integer.toString(number.intValue()));
    }

    private static Optional<Object> convert(Object value, Class<?> type) {
        if (type == String.class) {
            return Optional.of(value.toString());
        }
        if (value instanceof String text) {
            return SavedData.decodeValue((type == Integer.class ? "i" : type == Double.class ? "d" : "f") + text);
        }
        double number = value instanceof Number given ? given.doubleValue() : value.equals(true) ? 1 : 0;
        if (type == Integer.class) {
            return Optional.of((int) number);
        }
        return type == Double.class ? Optional.of(number) : Optional.of(number != 0);
    }
}
