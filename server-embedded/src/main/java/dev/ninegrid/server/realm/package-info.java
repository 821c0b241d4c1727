/**
 * Logins and rights: who a player is, whether they may join, and what they may do.
 *
 * <p>Internal. Connections are served on the control thread. Database queries and password hashing run on worker
 * pools. No password is ever logged.
 */
@NullMarked
package dev.ninegrid.server.realm;

import org.jspecify.annotations.NullMarked;
