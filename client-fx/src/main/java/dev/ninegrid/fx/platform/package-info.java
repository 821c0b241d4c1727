/** Internal: what every screen asks of the desktop, and how it words a failure. */
@NullMarked
package dev.ninegrid.fx.platform;

import org.jspecify.annotations.NullMarked;
