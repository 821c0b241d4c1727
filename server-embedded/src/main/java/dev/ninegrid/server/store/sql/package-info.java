/**
 * Runs SQL on SQLite or PostgreSQL: connections, timeouts, migrations, error messages, and the checks that the
 * database is still the one that was opened.
 *
 * <p>Internal. Any thread may call. Every call blocks, so a zone's thread and a network thread must not.
 */
@NullMarked
package dev.ninegrid.server.store.sql;

import org.jspecify.annotations.NullMarked;
