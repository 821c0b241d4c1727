package dev.ninegrid.server.store.world;

/** A message whose recipient has no account. It is stored with the sending zone until that zone has handled it. */
public record ReturnedMail(long zoneId, long id, String body) {}
