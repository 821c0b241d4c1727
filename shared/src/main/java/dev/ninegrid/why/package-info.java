/** Internal: answers questions, in plain sentences, from the entries of a journal or a recording. */
@NullMarked
package dev.ninegrid.why;

import org.jspecify.annotations.NullMarked;
