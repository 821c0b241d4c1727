package dev.ninegrid.server.zone.history;

/** Names one of the values of a unit or a zone whose changes are kept. */
public record ValueKey(ValueKind kind, String name) {
    /** It changes when the unit is teleported. Walks are not kept. */
    public static final ValueKey POSITION = new ValueKey(ValueKind.POSITION, "");

    /** It turns true when the unit appears in the zone, and false when it goes. */
    public static final ValueKey EXISTENCE = new ValueKey(ValueKind.EXISTENCE, "");

    public enum ValueKind {
        ATTRIBUTE,
        ITEM,
        STORED_ITEM,
        POSITION,
        EXISTENCE
    }

    public static ValueKey attribute(String name) {
        return new ValueKey(ValueKind.ATTRIBUTE, name);
    }

    public static ValueKey item(String name) {
        return new ValueKey(ValueKind.ITEM, name);
    }

    public static ValueKey storedItem(String name) {
        return new ValueKey(ValueKind.STORED_ITEM, name);
    }
}
