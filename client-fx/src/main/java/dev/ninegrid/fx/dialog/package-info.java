/**
 * The cards that ask and tell on the way into someone's world: login, lobby, password and hosting.
 *
 * <p>Internal. Everything here runs on JavaFX's thread.
 */
@NullMarked
package dev.ninegrid.fx.dialog;

import org.jspecify.annotations.NullMarked;
