/**
 * Text for people: messages in a form that a window can translate, and the cleaning of untrusted text.
 *
 * <p>Internal: it may change in any release. Messages are immutable, so any thread may hold one.
 */
@NullMarked
package dev.ninegrid.text;

import org.jspecify.annotations.NullMarked;
