/**
 * The dialogs for joining and hosting a game: login, lobby, password, loading and errors.
 *
 * <p>Internal. Runs on the JavaFX thread.
 */
@NullMarked
package dev.ninegrid.fx.dialog;

import org.jspecify.annotations.NullMarked;
