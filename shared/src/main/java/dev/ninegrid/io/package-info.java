/**
 * What client and server share in dealing with files.
 *
 * <p>Internal. Any thread that may block can call it.
 */
@NullMarked
package dev.ninegrid.io;

import org.jspecify.annotations.NullMarked;
