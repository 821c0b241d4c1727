package dev.ninegrid.server.zone.area;

/** A region that a unit can be inside: an area or a portal. Triggers are compared by identity. */
public sealed interface Trigger permits ZoneArea, ZonePortal {}
