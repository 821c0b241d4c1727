package dev.ninegrid.server.zone.recording;

import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes values of the {@linkplain PlainDataType plain types}. It calls none of the game's code. */
final class PlainDataWriter {
    private final DataOutputStream out;
    private int depth;

    PlainDataWriter(DataOutputStream out) {
        this.out = out;
    }

    /** Throws {@link IllegalArgumentException} for a value that is of another type, too deep or too large. */
    void write(@Nullable Object value) throws IOException, ReflectiveOperationException {
        require(++depth <= PlainDataType.MAX_DEPTH);
        if (value == null) {
            out.write(PlainDataType.NULL.tag);
        } else {
            PlainDataType type = PlainDataType.of(value);
            out.write(type.tag);
            writeContent(type, value);
        }
        require(out.size() <= PlainDataType.MAX_BYTES);
        depth--;
    }

    private void writeContent(PlainDataType type, Object value) throws IOException, ReflectiveOperationException {
        if (value instanceof Enum<?> constant) {
            writeText(constant.getDeclaringClass().getName());
            writeText(constant.name());
        } else if (value instanceof Record record) {
            writeRecord(record);
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null));
        } else if (value instanceof Collection<?> elements) {
            out.writeInt(elements.size());
            for (Object element : elements) {
                write(element);
            }
        } else if (value instanceof Map<?, ?> map) {
            out.writeInt(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey());
                write(entry.getValue());
            }
        } else if (type == PlainDataType.ARRAY) {
            writeText(value.getClass().getName());
            out.writeInt(Array.getLength(value));
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index));
            }
        } else {
            String text = value.toString();
            require(type == PlainDataType.STRING || text.length() <= PlainDataType.MAX_SCALAR_LENGTH);
            writeText(text);
        }
    }

    /** Reads the fields, because an accessor may be the game's code. */
    private void writeRecord(Record record) throws IOException, ReflectiveOperationException {
        writeText(record.getClass().getName());
        RecordComponent[] components = record.getClass().getRecordComponents();
        out.writeInt(components.length);
        for (RecordComponent component : components) {
            Field field = record.getClass().getDeclaredField(component.getName());
            field.setAccessible(true);
            writeText(component.getName());
            write(field.get(record));
        }
    }

    /** As UTF-16, which also keeps a surrogate that has no partner. */
    private void writeText(String text) throws IOException {
        require(text.length() <= PlainDataType.MAX_BYTES / Character.BYTES);
        out.writeInt(text.length());
        out.writeChars(text);
    }

    private static void require(boolean withinLimits) {
        if (!withinLimits) {
            throw new IllegalArgumentException("The value is too large or too deep to record");
        }
    }
}
