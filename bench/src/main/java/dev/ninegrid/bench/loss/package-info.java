/** Measures real clients of a real server while the kernel drops packets between them. */
@NullMarked
package dev.ninegrid.bench.loss;

import org.jspecify.annotations.NullMarked;
