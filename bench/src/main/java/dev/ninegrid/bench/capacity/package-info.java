/**
 * Measures how many players one core can serve, for Ninegrid, Colyseus and a bare Netty server.
 */
@NullMarked
package dev.ninegrid.bench.capacity;

import org.jspecify.annotations.NullMarked;
