/**
 * Health and Prometheus metrics over HTTP.
 *
 * <p>Internal. It answers on a thread of its own, and is not loaded unless it is asked for.
 */
@NullMarked
package dev.ninegrid.server.metrics;

import org.jspecify.annotations.NullMarked;
