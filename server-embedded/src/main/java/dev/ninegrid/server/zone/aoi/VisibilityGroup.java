package dev.ninegrid.server.zone.aoi;

/**
 * Those who see each other while hidden: the members of a party, or else one unit alone. Each unit belongs to exactly
 * one audience.
 */
public sealed interface VisibilityGroup {
    record Party(String id) implements VisibilityGroup {}

    record Alone(int unitId) implements VisibilityGroup {}
}
