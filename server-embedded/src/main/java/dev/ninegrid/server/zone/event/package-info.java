/** The events that enter a zone from outside. Any thread may create one, and the zone's thread applies it. */
@NullMarked
package dev.ninegrid.server.zone.event;

import org.jspecify.annotations.NullMarked;
