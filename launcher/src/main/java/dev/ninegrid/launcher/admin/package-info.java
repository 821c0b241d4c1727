/**
 * The {@code admin} commands. They work on the database, and reach a running server through it.
 *
 * <p>Internal. They run on the command's thread.
 */
@NullMarked
package dev.ninegrid.launcher.admin;

import org.jspecify.annotations.NullMarked;
