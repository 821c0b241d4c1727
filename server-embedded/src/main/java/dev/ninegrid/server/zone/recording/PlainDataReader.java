package dev.ninegrid.server.zone.recording;

import dev.ninegrid.api.Game;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link PlainDataWriter} wrote. The bytes are untrusted, so it calls no constructor but the canonical ones
 * of the allowed records, and allocates no more than the bytes can fill.
 */
final class PlainDataReader {
    private final DataInputStream in;
    private final @Nullable ClassLoader loader;
    private final Predicate<Class<?>> isAllowedRecord;
    private int depth;

    PlainDataReader(DataInputStream in, @Nullable ClassLoader loader, Predicate<Class<?>> isAllowedRecord) {
        this.in = in;
        this.loader = loader;
        this.isAllowedRecord = isAllowedRecord;
    }

    /** A reader that allows the records of a game and of the API. */
    static PlainDataReader ofGame(DataInputStream in, @Nullable ClassLoader loader) {
        return new PlainDataReader(
                in,
                loader,
                type -> type.getPackageName().equals(Game.class.getPackageName())
                        || (loader != null && loader.equals(type.getClassLoader())));
    }

    /** Sets and maps iterate in the order in which the written ones did. */
    @SuppressWarnings("JdkObsolete") // The rules may expect the very class that their work returned.
    @Nullable
    Object read() throws IOException, ReflectiveOperationException {
        require(++depth <= PlainDataType.MAX_DEPTH && in.available() <= PlainDataType.MAX_BYTES);
        PlainDataType type = PlainDataType.withTag(in.readUnsignedByte());
        Object value = switch (type) {
            case NULL -> null;
            case ENUM -> readEnum();
            case RECORD -> readRecord();
            case OPTIONAL -> Optional.ofNullable(read());
            case ARRAY -> readArray();
            case LIST -> readInto(new ArrayList<>());
            case LINKED_LIST -> readInto(new LinkedList<>());
            case DEQUE -> readInto(new ArrayDeque<>());
            case SET -> readInto(new LinkedHashSet<>());
            case SORTED_SET -> readInto(new TreeSet<>());
            case MAP -> readInto(new LinkedHashMap<>());
            case SORTED_MAP -> readInto(new TreeMap<>());
            default -> readScalar(type);
        };
        depth--;
        return value;
    }

    private Object readScalar(PlainDataType type) throws IOException {
        String text = readText();
        require(type == PlainDataType.STRING || text.length() <= PlainDataType.MAX_SCALAR_LENGTH);
        return Objects.requireNonNull(type.parser).apply(text);
    }

    private Object readEnum() throws IOException, ClassNotFoundException {
        Class<?> type = readClass();
        require(type.isEnum());
        String name = readText();
        return Stream.of(type.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private Object readRecord() throws IOException, ReflectiveOperationException {
        Class<?> type = readClass();
        require(type.isRecord() && isAllowedRecord.test(type));
        RecordComponent[] components = type.getRecordComponents();
        require(readCount() == components.length);
        @Nullable Object[] values = new Object[components.length];
        for (int index = 0; index < components.length; index++) {
            require(readText().equals(components[index].getName()));
            values[index] = read();
        }
        Constructor<?> canonical = type.getDeclaredConstructor(
                Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        return canonical.newInstance(values);
    }

    private Object readArray() throws IOException, ReflectiveOperationException {
        Class<?> type = readClass();
        require(type.isArray());
        Object array = Array.newInstance(type.getComponentType(), readCount());
        for (int index = 0; index < Array.getLength(array); index++) {
            Array.set(array, index, read());
        }
        return array;
    }

    private Object readInto(Collection<@Nullable Object> elements) throws IOException, ReflectiveOperationException {
        for (int left = readCount(); left > 0; left--) {
            elements.add(read());
        }
        return elements;
    }

    private Object readInto(Map<@Nullable Object, @Nullable Object> map)
            throws IOException, ReflectiveOperationException {
        for (int left = readCount(); left > 0; left--) {
            map.put(read(), read());
        }
        return map;
    }

    private Class<?> readClass() throws IOException, ClassNotFoundException {
        return Class.forName(readText(), false, loader);
    }

    private String readText() throws IOException {
        var text = new char[readCount()];
        for (int index = 0; index < text.length; index++) {
            text[index] = in.readChar();
        }
        return new String(text);
    }

    private int readCount() throws IOException {
        int count = in.readInt();
        require(count >= 0 && count <= in.available());
        return count;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("The recorded value does not fit these rules");
        }
    }
}
