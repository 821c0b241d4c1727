/**
 * The messages and interfaces through which realm, gate, directory and zones reach each other. They hide whether the
 * other side is in the same process.
 *
 * <p>Internal. Messages are immutable. Each interface says which threads may call it.
 */
@NullMarked
package dev.ninegrid.server.link;

import org.jspecify.annotations.NullMarked;
