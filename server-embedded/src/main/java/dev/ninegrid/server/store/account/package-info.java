/**
 * Stores accounts, their roles and their login sessions, and hashes passwords.
 *
 * <p>Internal. Any thread may call. Every call blocks, so a zone's thread and a network thread must not.
 */
@NullMarked
package dev.ninegrid.server.store.account;

import org.jspecify.annotations.NullMarked;
