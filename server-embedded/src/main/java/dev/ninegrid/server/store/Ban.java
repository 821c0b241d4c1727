package dev.ninegrid.server.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a name or an address out.
 *
 * @param until null for ever
 */
public record Ban(Target target, String reason, @Nullable Instant until) {}
