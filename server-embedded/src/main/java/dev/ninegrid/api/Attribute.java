package dev.ninegrid.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A typed, named value that units and zones can hold. As it is made, only the server knows it and it is not saved.
 *
 * <pre>{@code
 * static final Attribute<Integer> GOLD = Attribute.integer("gold", 0).visibleToOwner().saved();
 * }</pre>
 *
 * <p>Values go by the name, so they outlast a reload. A name is made of small letters, digits and underscores.
 */
public final class Attribute<T> {
    /** Who is told a unit's value. A zone's values always stay on the server. */
    public enum Visibility {
        ALL,
        OWNER,
        SERVER
    }

    private final String name;
    private final Class<T> type;
    private final T defaultValue;
    private final Visibility visibility;
    private final boolean saved;

    private Attribute(String name, Class<T> type, T defaultValue, Visibility visibility, boolean saved) {
        this.name = Objects.requireNonNull(name, "An attribute's name cannot be null.");
        this.type = type;
        this.defaultValue = Objects.requireNonNull(defaultValue, "An attribute's default cannot be null.");
        this.visibility = visibility;
        this.saved = saved;
    }

    public static Attribute<Integer> integer(String name, int defaultValue) {
        return new Attribute<>(name, Integer.class, defaultValue, Visibility.SERVER, false);
    }

    public static Attribute<Double> decimal(String name, double defaultValue) {
        return new Attribute<>(name, Double.class, defaultValue, Visibility.SERVER, false);
    }

    /** One that is false until it is set. */
    public static Attribute<Boolean> flag(String name) {
        return new Attribute<>(name, Boolean.class, false, Visibility.SERVER, false);
    }

    /** One that holds up to 1,000 characters. */
    public static Attribute<String> text(String name, String defaultValue) {
        return new Attribute<>(name, String.class, defaultValue, Visibility.SERVER, false);
    }

    /** The same, sent to everyone who sees the unit. */
    public Attribute<T> visibleToAll() {
        return new Attribute<>(name, type, defaultValue, Visibility.ALL, saved);
    }

    /** The same, sent only to the unit's own player. */
    public Attribute<T> visibleToOwner() {
        return new Attribute<>(name, type, defaultValue, Visibility.OWNER, saved);
    }

    /** The same, kept across logins and restarts: for players who have an account, for zones, and for units of a saved kind. */
    public Attribute<T> saved() {
        return new Attribute<>(name, type, defaultValue, visibility, true);
    }

    public String name() {
        return name;
    }

    public Class<T> type() {
        return type;
    }

    public T defaultValue() {
        return defaultValue;
    }

    public Visibility visibility() {
        return visibility;
    }

    public boolean isSaved() {
        return saved;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attribute<?> that
                && name.equals(that.name)
                && defaultValue.equals(that.defaultValue)
                && visibility == that.visibility
                && saved == that.saved;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
