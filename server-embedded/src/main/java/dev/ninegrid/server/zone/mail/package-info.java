/** A zone's side of the mail between players' zones: what its handlers send, and what its players have received. */
@NullMarked
package dev.ninegrid.server.zone.mail;

import org.jspecify.annotations.NullMarked;
