package dev.ninegrid.diagnostics;

import com.google.gson.JsonPrimitive;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Position;

/** Writes values as Java expressions, for exported tests. */
final class JavaSource {
    private JavaSource() {}

    static String point(Position position) {
        return "new Point(" + position.tileX() + ", " + position.tileY() + ")";
    }

    /** JSON's escapes are all Java's too, once there are no control characters. It is safe in a line comment too. */
    static String quoted(String text) {
        return new JsonPrimitive(UntrustedText.clean(text)).toString();
    }

    /** An attribute's value. */
    static String literal(Object value) {
        return value instanceof String text ? quoted(text) : value.toString();
    }
}
