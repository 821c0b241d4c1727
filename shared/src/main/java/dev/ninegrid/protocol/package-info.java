/**
 * Converts between the world's types and wire messages, and defines the protocol's limits. See {@code
 * docs/protocol.md}.
 *
 * <p>Internal: the wire format is stable, but these classes are not. Nothing here holds shared state.
 */
@NullMarked
package dev.ninegrid.protocol;

import org.jspecify.annotations.NullMarked;
