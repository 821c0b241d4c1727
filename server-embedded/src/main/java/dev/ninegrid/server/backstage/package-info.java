/** Internal: what stands behind a gate and a realm, and its wiring for a server that runs alone. */
@NullMarked
package dev.ninegrid.server.backstage;

import org.jspecify.annotations.NullMarked;
