/**
 * The product that this process is: Ninegrid itself, or a game that was packaged with it. It reads and writes the
 * product's descriptor and pictures.
 *
 * <p>Internal. A {@code Product} is immutable, so any thread may use it.
 */
@NullMarked
package dev.ninegrid.launcher.product;

import org.jspecify.annotations.NullMarked;
