package dev.ninegrid.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A typed, named value that units and zones can {@linkplain Holder hold}. A new attribute is known only to the server
 * and is not saved; the methods below return copies with other settings.
 *
 * <pre>{@code
 * static final Attribute<Integer> GOLD = Attribute.integer("gold", 0).visibleToOwner().saved();
 * }</pre>
 *
 * <p>Pass each attribute to {@link Rules#declare} before using it. Its name consists of up to 40 lower-case letters,
 * digits and underscores, beginning with a letter. Values are stored under that name, so they survive a reload.
 *
 * @param <T> {@code Integer}, {@code Double}, {@code Boolean} or {@code String}
 */
public final class Attribute<T> {
    /** Which clients receive a unit's value. A zone's values always stay on the server. */
    public enum Visibility {
        /** Everyone who sees the unit. */
        ALL,
        /** Only the unit's own player. */
        OWNER,
        /** No client; not even the attribute's name is sent. */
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

    /** Creates an attribute that holds a whole number. */
    public static Attribute<Integer> integer(String name, int defaultValue) {
        return new Attribute<>(name, Integer.class, defaultValue, Visibility.SERVER, false);
    }

    /** Creates an attribute that holds a finite decimal number. */
    public static Attribute<Double> decimal(String name, double defaultValue) {
        return new Attribute<>(name, Double.class, defaultValue, Visibility.SERVER, false);
    }

    /** Creates a boolean attribute, which is false by default. */
    public static Attribute<Boolean> flag(String name) {
        return new Attribute<>(name, Boolean.class, false, Visibility.SERVER, false);
    }

    /** Creates an attribute that holds a text of up to 1,000 characters. */
    public static Attribute<String> text(String name, String defaultValue) {
        return new Attribute<>(name, String.class, defaultValue, Visibility.SERVER, false);
    }

    /** Returns a copy whose values are sent to everyone who sees the unit. */
    public Attribute<T> visibleToAll() {
        return new Attribute<>(name, type, defaultValue, Visibility.ALL, saved);
    }

    /** Returns a copy whose values are sent only to the unit's own player. */
    public Attribute<T> visibleToOwner() {
        return new Attribute<>(name, type, defaultValue, Visibility.OWNER, saved);
    }

    /**
     * Returns a copy whose values are kept across logins and restarts. That applies to players who have an account, to
     * zones, and to units whose kind is saved.
     */
    public Attribute<T> saved() {
        return new Attribute<>(name, type, defaultValue, visibility, true);
    }

    /** The name under which values are stored, and by which {@code game.json} and maps refer to the attribute. */
    public String name() {
        return name;
    }

    /** The class of the attribute's values. */
    public Class<T> type() {
        return type;
    }

    /** The value that a holder has if neither the rules, its kind nor its map object give it one. */
    public T defaultValue() {
        return defaultValue;
    }

    /** Which clients receive the attribute's values. */
    public Visibility visibility() {
        return visibility;
    }

    /** Whether the attribute's values are {@linkplain #saved saved}. */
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
