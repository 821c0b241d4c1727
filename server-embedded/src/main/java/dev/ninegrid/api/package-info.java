/**
 * What a game's rules are written against. Start at {@link dev.ninegrid.api.Game}.
 *
 * <p>Rules keep no state in their own fields. It lives in {@linkplain dev.ninegrid.api.Attribute attributes}, items and
 * named timers, so that it outlasts a reload. Each zone calls handlers on its own thread, one at a time and between
 * frames; use a zone and its units only from there. Each call of a handler is a transaction: if it throws, nothing that it did has happened. Distances are in tiles. Only {@code Game} is for you to implement:
 * the other interfaces may gain methods.
 */
@NullMarked
package dev.ninegrid.api;

import org.jspecify.annotations.NullMarked;
