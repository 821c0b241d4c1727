/**
 * The rules for names and chat text, which clients and servers must apply alike. Internal.
 *
 * <p>Any thread may call the static methods.
 */
@NullMarked
package dev.ninegrid.protocol.text;

import org.jspecify.annotations.NullMarked;
