/** How quickly a long recording is opened, sought in and verified. */
@NullMarked
package dev.ninegrid.bench.replay;

import org.jspecify.annotations.NullMarked;
