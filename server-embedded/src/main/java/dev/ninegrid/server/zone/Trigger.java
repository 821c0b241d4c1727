package dev.ninegrid.server.zone;

/** What a unit can be inside of. Each is equal only to itself. */
sealed interface Trigger permits ZoneArea, ZonePortal {}
