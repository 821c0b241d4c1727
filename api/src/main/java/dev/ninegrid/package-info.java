/** Ninegrid. docs/compatibility.md lists the packages that programs may rely on; all others are internal. */
@NullMarked
package dev.ninegrid;

import org.jspecify.annotations.NullMarked;
