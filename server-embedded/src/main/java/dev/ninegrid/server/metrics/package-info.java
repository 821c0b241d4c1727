/**
 * Serves health and Prometheus metrics over HTTP.
 *
 * <p>Internal. Requests are answered on this package's own threads. It is loaded only if a metrics port is configured.
 */
@NullMarked
package dev.ninegrid.server.metrics;

import org.jspecify.annotations.NullMarked;
