/**
 * Stores what operators and moderators decide: bans, mutes and orders to running servers.
 *
 * <p>Internal. Any thread may call. Every call blocks, so a zone's thread and a network thread must not.
 */
@NullMarked
package dev.ninegrid.server.store.admin;

import org.jspecify.annotations.NullMarked;
