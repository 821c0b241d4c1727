/**
 * Opens, backs up and restores the SQLite or PostgreSQL database. The subpackages hold its tables.
 *
 * <p>Internal. Any thread may call. Every call blocks, so a zone's thread and a network thread must not.
 */
@NullMarked
package dev.ninegrid.server.store;

import org.jspecify.annotations.NullMarked;
