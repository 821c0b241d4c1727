package dev.ninegrid.server.store.world;

/** A message whose recipient has no account. It stays with the zone that sent it, until that has settled it. */
public record ReturnedMessage(long zoneId, long id, String body) {}
