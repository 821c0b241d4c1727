/** Measures what reconnecting, stuck and downloading clients do to a server and to a bystander. */
@NullMarked
package dev.ninegrid.bench.hosting;

import org.jspecify.annotations.NullMarked;
