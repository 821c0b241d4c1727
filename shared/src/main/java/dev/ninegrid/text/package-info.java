/**
 * Messages for people, in a form that a window can translate.
 *
 * <p>Internal: it may change in any release. Messages are immutable, so any thread may hold one.
 */
@NullMarked
package dev.ninegrid.text;

import org.jspecify.annotations.NullMarked;
