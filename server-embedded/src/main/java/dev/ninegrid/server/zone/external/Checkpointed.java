package dev.ninegrid.server.zone.external;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field that lasts from one event to the next, affects what the zone does, and is not restored exactly by the
 * migration snapshot. A recording's checkpoint holds it.
 *
 * <p>An object in such a field contributes its own marked fields. If it has none, it contributes all its fields that
 * are not {@code transient}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Checkpointed {}
