/** Internal: what every screen asks of the desktop, and how it words a failure. */
@NullMarked
package dev.ninegrid.fx.desk;

import org.jspecify.annotations.NullMarked;
