package dev.ninegrid.server.game;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Point;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Gives out class loaders whose static fields are as new. The JVM must link and compile a new loader's classes again,
 * which takes longer than a simulated run. So a thread gets its last loader back if all the static fields in it are
 * constants, since no run can then have left anything there.
 */
final class ClassLoaderCache<L extends ClassLoader> {
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Duration.class,
            Pattern.class,
            Attribute.class,
            Point.class);

    private final Supplier<L> newLoader;
    private final Function<L, List<Class<?>>> definedClasses;

    @SuppressWarnings("ThreadLocalUsage") // Each game has loaders of its own.
    private final ThreadLocal<@Nullable L> last = new ThreadLocal<>();

    ClassLoaderCache(Supplier<L> newLoader, Function<L, List<Class<?>>> definedClasses) {
        this.newLoader = newLoader;
        this.definedClasses = definedClasses;
    }

    L next() {
        L loader = last.get();
        if (loader == null || !holdsOnlyConstants(loader)) {
            loader = newLoader.get();
            last.set(loader);
        }
        return loader;
    }

    private boolean holdsOnlyConstants(L loader) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        try {
            return definedClasses.apply(loader).stream().allMatch(type -> fieldsAreConstant(type, null, loader, seen));
        } catch (RuntimeException | LinkageError | StackOverflowError unknown) {
            return false;
        }
    }

    /** @param owner whose fields are checked; null for the static ones */
    private static boolean fieldsAreConstant(
            Class<?> type, @Nullable Object owner, ClassLoader loader, Set<Object> seen) {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) != (owner == null)) {
                continue;
            }
            if (!Modifier.isFinal(field.getModifiers()) || !field.trySetAccessible()) {
                return false;
            }
            // The compiler's own arrays, of an enum's values and for a switch, are never changed.
            boolean isCompilersTable =
                    owner == null && field.isSynthetic() && field.getType().isArray();
            try {
                if (!isCompilersTable && !isConstant(field.get(owner), loader, seen)) {
                    return false;
                }
            } catch (IllegalAccessException unknown) {
                return false;
            }
        }
        return true;
    }

    private static boolean isConstant(@Nullable Object value, ClassLoader loader, Set<Object> seen) {
        if (value == null || IMMUTABLE.contains(value.getClass()) || value instanceof Logger || !seen.add(value)) {
            return true;
        }
        if (value.getClass().getName().startsWith("java.util.ImmutableCollections$")) {
            return value instanceof Map<?, ?> map
                    ? allConstant(map.keySet(), loader, seen) && allConstant(map.values(), loader, seen)
                    : value instanceof Collection<?> all && allConstant(all, loader, seen);
        }
        Class<?> type = value.getClass();
        for (; !type.isArray() && loader.equals(type.getClassLoader()); type = type.getSuperclass()) {
            if (!fieldsAreConstant(type, value, loader, seen)) {
                return false;
            }
        }
        // A plain Object is a lock, and a lock is state.
        return type != value.getClass() && (type == Object.class || type == Record.class || type == Enum.class);
    }

    private static boolean allConstant(Collection<?> values, ClassLoader loader, Set<Object> seen) {
        return values.stream().allMatch(value -> isConstant(value, loader, seen));
    }
}
