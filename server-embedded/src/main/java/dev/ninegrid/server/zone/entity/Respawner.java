package dev.ninegrid.server.zone.entity;

/** Replaces a removed unit that was spawned from a map object. */
@FunctionalInterface
public interface Respawner {
    /** Called within a handler, so an implementation must log what it changes. */
    void respawnLater(Entity removed, long frames);
}
