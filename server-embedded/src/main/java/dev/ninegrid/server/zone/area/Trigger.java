package dev.ninegrid.server.zone.area;

/** What a unit can be inside of. Each is equal only to itself. */
public sealed interface Trigger permits ZoneArea, ZonePortal {}
