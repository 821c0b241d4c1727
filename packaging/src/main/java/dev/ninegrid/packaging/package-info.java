/** Makes what users download, with the JDK's own tools. It runs at build time, and is never shipped. */
@NullMarked
package dev.ninegrid.packaging;

import org.jspecify.annotations.NullMarked;
