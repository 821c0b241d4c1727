/**
 * The rules for chat text and for names that look alike, which clients and servers must apply alike. Internal.
 *
 * <p>Any thread may call the static methods.
 */
@NullMarked
package dev.ninegrid.protocol.text;

import org.jspecify.annotations.NullMarked;
