/**
 * Measures a running server: reconnecting, stuck and downloading clients, chat, game rules and saving.
 */
@NullMarked
package dev.ninegrid.bench.hosting;

import org.jspecify.annotations.NullMarked;
