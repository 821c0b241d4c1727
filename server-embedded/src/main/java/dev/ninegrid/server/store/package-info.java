/**
 * Keeps accounts, saved players, bans and an operator's orders in SQLite or PostgreSQL.
 *
 * <p>Internal. Any thread may call, and every call blocks, so a frame's thread and a network thread must not.
 */
@NullMarked
package dev.ninegrid.server.store;

import org.jspecify.annotations.NullMarked;
