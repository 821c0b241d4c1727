/**
 * Accounts and logins: who a player is, whether they may come in, and what they may do.
 *
 * <p>Internal. Connections are served on the gate's thread. Whatever needs the database or a password's hash runs on
 * others, and no password is ever logged.
 */
@NullMarked
package dev.ninegrid.server.realm;

import org.jspecify.annotations.NullMarked;
