/** Drives the window during the trial run from which an app's class archive is made. */
@NullMarked
package dev.ninegrid.fx.training;

import org.jspecify.annotations.NullMarked;
