package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Converts attributes, in the order of their names, so that the same values always give the same bytes. */
public final class AttributeCodec {
    private AttributeCodec() {}

    public static Map<String, Wire.Value> encode(Map<String, Object> attributes) {
        var wire = new TreeMap<String, Wire.Value>();
        attributes.forEach((name, value) -> wire.put(name, encodeValue(value)));
        return wire;
    }

    static Wire.Value encodeValue(@Nullable Object value) {
        var wire = Wire.Value.newBuilder();
        if (value instanceof Integer integer) {
            wire.setInteger(integer);
        } else if (value instanceof Double decimal) {
            wire.setDecimal(decimal);
        } else if (value instanceof Boolean flag) {
            wire.setFlag(flag);
        } else if (value instanceof String text) {
            wire.setText(text);
        }
        return wire.build();
    }

    public static Map<String, Object> decode(Map<String, Wire.Value> wire) {
        var attributes = new HashMap<String, Object>();
        wire.forEach((name, value) -> attributes.compute(name, (same, none) -> decodeValue(value)));
        return Map.copyOf(attributes);
    }

    static @Nullable Object decodeValue(Wire.Value wire) {
        return switch (wire.getKindCase()) {
            case INTEGER -> wire.getInteger();
            case DECIMAL -> wire.getDecimal();
            case FLAG -> wire.getFlag();
            case TEXT -> wire.getText();
            case KIND_NOT_SET -> null;
        };
    }
}
