/** How many players one core holds: Ninegrid beside Colyseus and a bare Netty server. */
@NullMarked
package dev.ninegrid.bench.capacity;

import org.jspecify.annotations.NullMarked;
