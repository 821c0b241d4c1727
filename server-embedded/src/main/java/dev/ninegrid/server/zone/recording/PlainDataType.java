package dev.ninegrid.server.zone.recording;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The types of value that a recording can hold. Files store the tags, so those must never change. */
enum PlainDataType {
    NULL('0'),
    STRING('s', String.class, text -> text),
    BOOLEAN('z', Boolean.class, Boolean::valueOf),
    BYTE('b', Byte.class, Byte::valueOf),
    SHORT('h', Short.class, Short::valueOf),
    CHARACTER('c', Character.class, text -> text.charAt(0)),
    INTEGER('i', Integer.class, Integer::valueOf),
    LONG('j', Long.class, Long::valueOf),
    FLOAT('f', Float.class, Float::valueOf),
    DOUBLE('d', Double.class, Double::valueOf),
    BIG_INTEGER('g', BigInteger.class, BigInteger::new),
    BIG_DECIMAL('e', BigDecimal.class, BigDecimal::new),
    UNIQUE_ID('u', UUID.class, UUID::fromString),
    INSTANT('t', Instant.class, Instant::parse),
    DURATION('p', Duration.class, Duration::parse),
    DATE('y', LocalDate.class, LocalDate::parse),
    DATE_TIME('w', LocalDateTime.class, LocalDateTime::parse),
    ENUM('E'),
    RECORD('R'),
    OPTIONAL('O'),
    ARRAY('A'),
    LIST('L'),
    LINKED_LIST('K'),
    DEQUE('Q'),
    SET('S'),
    SORTED_SET('T'),
    MAP('M'),
    SORTED_MAP('N');

    static final int MAX_BYTES = 1024 * 1024;
    static final int MAX_DEPTH = 32;

    /** The longest text of a value other than a string. Parsing a longer number would take quadratic time. */
    static final int MAX_SCALAR_LENGTH = 1_000;

    private static final Map<Class<?>, PlainDataType> CONTAINERS = Map.of(
            Optional.class, OPTIONAL,
            ArrayList.class, LIST,
            LinkedList.class, LINKED_LIST,
            ArrayDeque.class, DEQUE,
            HashSet.class, SET,
            LinkedHashSet.class, SET,
            HashMap.class, MAP,
            LinkedHashMap.class, MAP);

    final char tag;
    private final @Nullable Class<?> scalar;

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    final @Nullable Function<String, Object> parser;

    PlainDataType(char tag) {
        this(tag, null, null);
    }

    PlainDataType(char tag, @Nullable Class<?> scalar, @Nullable Function<String, Object> parser) {
        this.tag = tag;
        this.scalar = scalar;
        this.parser = parser;
    }

    static PlainDataType withTag(int tag) {
        for (PlainDataType type : values()) {
            if (type.tag == tag) {
                return type;
            }
        }
        throw new IllegalArgumentException("No type has the tag " + tag);
    }

    /** Throws if the value could not be made again as something that the rules can use in its place. */
    static PlainDataType of(Object value) {
        Class<?> type = value.getClass();
        for (PlainDataType known : values()) {
            if (known.scalar == type) {
                return known;
            }
        }
        PlainDataType container = CONTAINERS.get(type);
        if (container != null) {
            return container;
        } else if (value instanceof Enum) {
            return ENUM;
        } else if (value instanceof Record) {
            return RECORD;
        } else if (type.isArray()) {
            return ARRAY;
        } else if (type == TreeSet.class && ((TreeSet<?>) value).comparator() == null) {
            return SORTED_SET;
        } else if (type == TreeMap.class && ((TreeMap<?, ?>) value).comparator() == null) {
            return SORTED_MAP;
        } else if (isKnownOnlyByInterface(value)) {
            return value instanceof List ? LIST : value instanceof Set ? SET : MAP;
        }
        throw new IllegalArgumentException(type + " is not plain data");
    }

    /** As the results of {@code List.of} and {@code Collections.unmodifiableMap} are. */
    private static boolean isKnownOnlyByInterface(Object value) {
        return value.getClass().getPackageName().equals("java.util")
                && value.getClass().isMemberClass()
                && !(value instanceof SortedSet || value instanceof SortedMap)
                && (value instanceof List || value instanceof Set || value instanceof Map);
    }
}
