package dev.ninegrid.server.zone.recording;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.server.zone.external.Checkpointed;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes or reads the {@link Checkpointed} fields of the engine's objects, so that a field which is added to one of
 * them is in the next checkpoint without further code. An instance serves one checkpoint.
 *
 * <p>The bytes name no class and no field. What is read follows from the declared types alone, so a forged file cannot
 * make it create anything else. The {@link #layout} tells whether two builds of the engine declare the same fields.
 */
final class FieldCodec {
    private final Map<Type, Coder> coders = new HashMap<>();
    private final StringBuilder layout = new StringBuilder();

    // Mutable objects are numbered, since they may be shared or refer to each other. Their fields wait in a queue,
    // because a chain of bodies that block each other may be longer than the stack is deep.
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final List<Object> objects = new ArrayList<>();
    private final Queue<Map.Entry<ObjectCoder, Object>> unfinished = new ArrayDeque<>();

    interface Writer<T> {
        void write(CodedOutputStream out, T value) throws IOException;
    }

    interface Reader<T> {
        /** Null for a reference to something that no longer exists. Collections leave it out. */
        @Nullable
        T read(CodedInputStream in) throws IOException;
    }

    /** Handles the values of one declared type, except null. */
    private interface Coder {
        void write(CodedOutputStream out, Object value) throws IOException, ReflectiveOperationException;

        /** @param present what the field holds now, which is filled in place if it is mutable */
        @Nullable
        Object read(CodedInputStream in, @Nullable Object present) throws IOException, ReflectiveOperationException;

        default boolean isMutable() {
            return false;
        }
    }

    FieldCodec() {
        define(Integer.class, CodedOutputStream::writeSInt32NoTag, CodedInputStream::readSInt32);
        define(Long.class, CodedOutputStream::writeSInt64NoTag, CodedInputStream::readSInt64);
        define(Double.class, CodedOutputStream::writeDoubleNoTag, CodedInputStream::readDouble);
        define(Boolean.class, CodedOutputStream::writeBoolNoTag, CodedInputStream::readBool);
        define(String.class, CodedOutputStream::writeStringNoTag, CodedInputStream::readString);
        coders.put(long[].class, new LongArrayCoder());
    }

    /** Sets how a type is written that is not plain state, such as a reference to a unit. */
    <T> void define(Class<T> type, Writer<T> writer, Reader<T> reader) {
        coders.put(type, new Coder() {
            @Override
            public void write(CodedOutputStream out, Object value) throws IOException {
                writer.write(out, type.cast(value));
            }

            @Override
            public @Nullable Object read(CodedInputStream in, @Nullable Object present) throws IOException {
                return reader.read(in);
            }
        });
    }

    /** Prepares for objects of a class. Throws if one of the fields that it leads to has a type that is not supported. */
    ObjectCoder rootOf(Class<?> type) {
        return new ObjectCoder(type).resolve();
    }

    /** A hash of the names and types of all fields that the roots lead to. */
    ByteString layout() {
        return ContentHash.of(ByteString.copyFromUtf8(layout.toString()));
    }

    void write(CodedOutputStream out, ObjectCoder root, Object object) throws IOException {
        unfinished.add(Map.entry(root, object));
        try {
            for (var next = unfinished.poll(); next != null; next = unfinished.poll()) {
                for (Slot slot : next.getKey().state) {
                    writeNullable(out, slot.coder(), slot.field().get(next.getValue()));
                }
            }
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    void read(CodedInputStream in, ObjectCoder root, Object object) throws IOException {
        unfinished.add(Map.entry(root, object));
        try {
            for (var next = unfinished.poll(); next != null; next = unfinished.poll()) {
                for (Slot slot : next.getKey().state) {
                    Field field = slot.field();
                    Object present = field.get(next.getValue());
                    if (isFinal(field)) {
                        readNullable(in, slot.coder(), present);
                    } else {
                        // A collection in a variable field may be immutable or shared, so it is replaced.
                        Object reused = slot.coder() instanceof ObjectCoder ? present : null;
                        field.set(next.getValue(), readNullable(in, slot.coder(), reused));
                    }
                }
            }
        } catch (ReflectiveOperationException refused) {
            throw new IOException("a value that its class refuses", refused);
        }
    }

    private static void writeNullable(CodedOutputStream out, Coder coder, @Nullable Object value)
            throws IOException, ReflectiveOperationException {
        out.writeBoolNoTag(value != null);
        if (value != null) {
            coder.write(out, value);
        }
    }

    private static @Nullable Object readNullable(CodedInputStream in, Coder coder, @Nullable Object present)
            throws IOException, ReflectiveOperationException {
        return in.readBool() ? coder.read(in, present) : null;
    }

    private static boolean isFinal(Field field) {
        return Modifier.isFinal(field.getModifiers());
    }

    private Coder coderOf(Type declared) {
        Type type = declared instanceof Class<?> plain ? ClassUtils.primitiveToWrapper(plain) : declared;
        layout.append(type.getTypeName()).append(' ');
        Coder known = coders.get(type);
        if (known != null) {
            return known;
        }
        if (type instanceof ParameterizedType generic && generic.getRawType() instanceof Class<?> raw) {
            Type[] arguments = generic.getActualTypeArguments();
            if (raw == Map.class) {
                return new MapCoder(coderOf(arguments[0]), coderOf(arguments[1]));
            }
            if (Collection.class.isAssignableFrom(raw)) {
                return new CollectionCoder(raw, coderOf(arguments[0]));
            }
        }
        if (type instanceof Class<?> own && own.getName().startsWith("dev.ninegrid.")) {
            if (own.isEnum()) {
                return enumCoder(own);
            }
            if (own.isRecord()) {
                return recordCoder(own);
            }
            if (own.isInterface() && own.isSealed()) {
                return sealedCoder(own);
            }
            if (Modifier.isFinal(own.getModifiers())) {
                var coder = new ObjectCoder(own);
                coders.put(own, coder);
                return coder.resolve();
            }
        }
        throw new IllegalStateException("A checkpoint cannot hold a " + type.getTypeName()
                + ". Make the field transient if it does not outlast an event, or define the type in CheckpointCodec.");
    }

    private <T> Coder enumCoder(Class<T> type) {
        List<T> constants = List.of(type.getEnumConstants());
        layout.append(constants);
        define(
                type,
                (out, value) -> out.writeUInt32NoTag(constants.indexOf(value)),
                in -> constants.get(in.readUInt32()));
        return Objects.requireNonNull(coders.get(type));
    }

    private Coder recordCoder(Class<?> type) {
        List<Slot> components = Stream.of(type.getRecordComponents())
                .map(component -> slotOf(FieldUtils.getDeclaredField(type, component.getName(), true)))
                .toList();
        try {
            return new ConstructorCoder(
                    type.getDeclaredConstructor(components.stream()
                            .map(slot -> slot.field().getType())
                            .toArray(Class<?>[]::new)),
                    components);
        } catch (NoSuchMethodException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private Coder sealedCoder(Class<?> type) {
        List<Class<?>> kinds = Stream.of(type.getPermittedSubclasses())
                .sorted(Comparator.comparing(Class::getName))
                .toList();
        return new SealedCoder(kinds, kinds.stream().map(this::coderOf).toList());
    }

    private Slot slotOf(Field field) {
        field.setAccessible(true);
        layout.append(field.getName()).append(':');
        return new Slot(field, coderOf(field.getGenericType()));
    }

    private record Slot(Field field, Coder coder) {}

    /** Writes the fields that a constructor takes, and reads them by calling it. */
    private record ConstructorCoder(Constructor<?> constructor, List<Slot> parameters) implements Coder {
        ConstructorCoder {
            constructor.setAccessible(true);
        }

        @Override
        public void write(CodedOutputStream out, Object value) throws IOException, ReflectiveOperationException {
            for (Slot slot : parameters) {
                writeNullable(out, slot.coder(), slot.field().get(value));
            }
        }

        @Override
        public Object read(CodedInputStream in, @Nullable Object present)
                throws IOException, ReflectiveOperationException {
            @Nullable Object[] arguments = new Object[parameters.size()];
            for (int index = 0; index < arguments.length; index++) {
                arguments[index] = readNullable(in, parameters.get(index).coder(), null);
            }
            return constructor.newInstance(arguments);
        }
    }

    private record SealedCoder(List<Class<?>> kinds, List<Coder> kindCoders) implements Coder {
        @Override
        public void write(CodedOutputStream out, Object value) throws IOException, ReflectiveOperationException {
            int kind = kinds.indexOf(value.getClass());
            out.writeUInt32NoTag(kind);
            kindCoders.get(kind).write(out, value);
        }

        @Override
        public @Nullable Object read(CodedInputStream in, @Nullable Object present)
                throws IOException, ReflectiveOperationException {
            return kindCoders.get(in.readUInt32()).read(in, null);
        }
    }

    private interface MutableCoder extends Coder {
        @Override
        default boolean isMutable() {
            return true;
        }
    }

    /** For a final field whose array has a fixed length. */
    private static final class LongArrayCoder implements MutableCoder {
        @Override
        public void write(CodedOutputStream out, Object value) throws IOException {
            for (long element : (long[]) value) {
                out.writeSInt64NoTag(element);
            }
        }

        @Override
        public Object read(CodedInputStream in, @Nullable Object present) throws IOException {
            long[] array = (long[]) Objects.requireNonNull(present);
            for (int index = 0; index < array.length; index++) {
                array[index] = in.readSInt64();
            }
            return array;
        }
    }

    private record CollectionCoder(Class<?> type, Coder elements) implements MutableCoder {
        @Override
        public void write(CodedOutputStream out, Object value) throws IOException, ReflectiveOperationException {
            out.writeUInt32NoTag(((Collection<?>) value).size());
            for (Object element : (Collection<?>) value) {
                writeNullable(out, elements, element);
            }
        }

        @Override
        @SuppressWarnings("unchecked") // The elements are read as the field's type argument.
        public Object read(CodedInputStream in, @Nullable Object present)
                throws IOException, ReflectiveOperationException {
            Collection<Object> collection = present != null
                    ? (Collection<Object>) present
                    : type == List.class
                            ? new ArrayList<>()
                            : type == Set.class ? new LinkedHashSet<>() : new ArrayDeque<>();
            collection.clear();
            for (int left = in.readUInt32(); left > 0; left--) {
                Object element = readNullable(in, elements, null);
                if (element != null) {
                    collection.add(element);
                }
            }
            return collection;
        }
    }

    private record MapCoder(Coder keys, Coder values) implements MutableCoder {
        @Override
        public void write(CodedOutputStream out, Object value) throws IOException, ReflectiveOperationException {
            out.writeUInt32NoTag(((Map<?, ?>) value).size());
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                writeNullable(out, keys, entry.getKey());
                writeNullable(out, values, entry.getValue());
            }
        }

        @Override
        @SuppressWarnings("unchecked") // The entries are read as the field's type arguments.
        public Object read(CodedInputStream in, @Nullable Object present)
                throws IOException, ReflectiveOperationException {
            Map<Object, @Nullable Object> map =
                    present != null ? (Map<Object, @Nullable Object>) present : new LinkedHashMap<>();
            map.clear();
            for (int left = in.readUInt32(); left > 0; left--) {
                Object key = readNullable(in, keys, null);
                Object value = readNullable(in, values, null);
                if (key != null) {
                    map.put(key, value);
                }
            }
            return map;
        }
    }

    /**
     * Handles a mutable object. One that has final fields of immutable types is created anew, by the constructor that
     * takes exactly those. Any other is filled in place, or else needs a constructor without parameters.
     */
    final class ObjectCoder implements MutableCoder {
        private final Class<?> type;
        private final List<Slot> state = new ArrayList<>();
        private final List<Slot> constants = new ArrayList<>();
        private @Nullable ConstructorCoder creator;

        private ObjectCoder(Class<?> type) {
            this.type = type;
        }

        private ObjectCoder resolve() {
            List<Field> marked = FieldUtils.getFieldsListWithAnnotation(type, Checkpointed.class);
            (marked.isEmpty() ? Stream.of(type.getDeclaredFields()) : marked.stream())
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .sorted(Comparator.comparing(Field::getName))
                    .map(this::slotOfOwn)
                    .forEachOrdered(
                            slot -> (isFinal(slot.field()) && !slot.coder().isMutable() ? constants : state).add(slot));
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                List<Slot> parameters = Stream.of(constructor.getParameterTypes())
                        .flatMap(parameter ->
                                constants.stream().filter(slot -> slot.field().getType() == parameter))
                        .toList();
                if (constructor.getParameterCount() == constants.size() && parameters.size() == constants.size()) {
                    creator = new ConstructorCoder(constructor, parameters);
                }
            }
            if (creator == null && !constants.isEmpty()) {
                throw new IllegalStateException(
                        "A checkpoint cannot create a " + type.getName() + ". Add a constructor for its final fields.");
            }
            return this;
        }

        private Slot slotOfOwn(Field field) {
            layout.append(type.getSimpleName()).append('.');
            return slotOf(field);
        }

        @Override
        public void write(CodedOutputStream out, Object value) throws IOException, ReflectiveOperationException {
            Integer known = numbers.putIfAbsent(value, numbers.size());
            out.writeUInt32NoTag(known != null ? known : numbers.size() - 1);
            if (known == null) {
                if (creator != null) {
                    creator.write(out, value);
                }
                unfinished.add(Map.entry(this, value));
            }
        }

        @Override
        public Object read(CodedInputStream in, @Nullable Object present)
                throws IOException, ReflectiveOperationException {
            int number = in.readUInt32();
            if (number != objects.size()) {
                return type.cast(objects.get(number));
            }
            Object object = present != null && constants.isEmpty()
                    ? present
                    : Objects.requireNonNull(creator).read(in, null);
            objects.add(object);
            unfinished.add(Map.entry(this, object));
            return object;
        }
    }
}
