/**
 * Stores guilds, ignore lists and offline whispers.
 *
 * <p>Internal. Any thread may call. Every call blocks, so a zone's thread and a network thread must not.
 */
@NullMarked
package dev.ninegrid.server.store.social;

import org.jspecify.annotations.NullMarked;
